#include <algorithm>

#include "playproof/game.hpp"

namespace playproof {

std::string format_score(Score score) {
  const bool negative = score < 0;
  std::string text;
  do {
    const int digit = static_cast<int>(score % 10);
    text += static_cast<char>('0' + (negative ? -digit : digit));
    score /= 10;
  } while (score != 0);
  if (negative) text += '-';
  std::ranges::reverse(text);
  return text;
}

std::optional<Score> parse_score(std::string_view text) {
  const bool negative = text.starts_with('-');
  if (negative) text.remove_prefix(1);
  if (text.empty() || (text[0] == '0' && (negative || text.size() > 1))) return std::nullopt;
  Score score = 0;
  for (const char digit : text) {
    if (digit < '0' || digit > '9' || __builtin_mul_overflow(score, 10, &score) ||
        __builtin_add_overflow(score, negative ? '0' - digit : digit - '0', &score)) {
      return std::nullopt;
    }
  }
  return score;
}

}  // namespace playproof
