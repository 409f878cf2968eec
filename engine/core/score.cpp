#include <algorithm>

#include "common/cat.hpp"
#include "playproof/game.hpp"

namespace playproof {

std::string format_score(Score score) {
  return decimal_digits(score);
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
