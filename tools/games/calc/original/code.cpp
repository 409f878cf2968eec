// A code is SCORE||NAME||twelve numbers||MODE||TITLE||NUMBER. A name can hold anything, bars too,
// so the twelve numbers are found first, and the rest is read outward from them.
#include "tools/games/calc/original/code.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <utility>

#include "common/text.hpp"
#include "tools/games/calc/original/arithmetic.hpp"

namespace playproof::original {
namespace {

constexpr std::size_t kNumbers = 12;
constexpr std::size_t kMainNumber = 5;  // Its place among them.
constexpr std::size_t kLongestName = 200;
constexpr std::size_t kMostDigits = 37;

// Java reads the decimal digits of every script, which Unicode keeps in runs of ten.
int digit_value(char32_t letter) {
  if (letter < 0x80) return letter >= '0' && letter <= '9' ? static_cast<int>(letter - '0') : -1;
  auto code = static_cast<utf8proc_int32_t>(letter);
  int run = 0;
  while (utf8proc_category(code--) == UTF8PROC_CATEGORY_ND) ++run;
  return run == 0 ? -1 : (run - 1) % 10;
}

bool is_digit(char32_t letter) {
  return digit_value(letter) >= 0;
}

bool is_sign(char32_t letter) {
  return letter == '-' || letter == '+';
}

std::optional<Score> number_in(std::u32string_view text) {
  const bool negative = text.starts_with('-');
  if (!text.empty() && is_sign(text[0])) text.remove_prefix(1);
  if (text.empty() || text.size() > kMostDigits || !std::ranges::all_of(text, is_digit))
    return std::nullopt;
  Score number = 0;
  for (const char32_t digit : text) number = number * 10 + digit_value(digit);
  return negative ? -number : number;
}

std::u32string_view number_at_start(std::u32string_view text) {
  const std::size_t sign = !text.empty() && is_sign(text[0]) ? 1 : 0;
  return text.substr(0, std::find_if_not(text.begin() + sign, text.end(), is_digit) - text.begin());
}

// The dash of "top-38" is no sign.
std::u32string_view number_at_end(std::u32string_view text) {
  std::size_t start = text.rend() - std::find_if_not(text.rbegin(), text.rend(), is_digit);
  const auto is_latin = [](char32_t letter) {
    return (letter | 0x20) >= 'a' && (letter | 0x20) <= 'z';
  };
  if (start > 0 && is_sign(text[start - 1]) && (start == 1 || !is_latin(text[start - 2]))) --start;
  return text.substr(start);
}

struct Field {
  std::u32string_view text;
  std::size_t bars_after = 0;
  bool is_number = false;
};

std::vector<Field> fields_of(std::u32string_view line) {
  std::vector<Field> fields;
  while (!line.empty()) {
    const std::size_t end = std::min(line.find('|'), line.size());
    const std::size_t next = std::min(line.find_first_not_of('|', end), line.size());
    fields.push_back({line.substr(0, end), next - end, number_in(line.substr(0, end)).has_value()});
    line.remove_prefix(next);
  }
  return fields;
}

Judgement damaged(const Message& problem) {
  return {
      reason::kGarbled,
      msg("this looks like a code of the original Calc, but {problem}; ask the poster for it again",
          problem)};
}

Judgement mismatch(const Message& problem) {
  return {reason::kOriginalMismatch,
          msg("this code of the original Calc does not add up: {problem}", problem)};
}

// What the bytes of another encoding become when they are read as UTF-8, even without an error.
bool may_be_misread(char32_t letter) {
  return letter == '?' || letter == 0xFFFD || (letter >= 0x80 && letter < 0x800);
}

Judgement check_numbers(Score score, std::u32string_view name, std::span<const Field> rest) {
  constexpr Score kLargestScore = Score{1'000'000'000'000'000} * 1'000'000'000'000'000;
  std::vector<std::int32_t> small;
  for (std::size_t place = 0; place < kNumbers; ++place) {
    const Score number = *number_in(rest[place].text);
    if (place == kMainNumber) continue;
    if (number < INT32_MIN || number > INT32_MAX)
      return damaged(msg("one of its numbers is out of range"));
    small.push_back(static_cast<std::int32_t>(number));
  }
  if (score > kLargestScore || score < -kLargestScore)
    return mismatch(msg("its score was changed, by someone unknown"));
  const CodeFields fields{small[0],
                          small[1],
                          {small[2], small[3], small[4]},
                          {small[5], small[6], small[7], small[8], small[9], small[10]}};
  if (main_number(score, fields) != number_in(rest[kMainNumber].text))
    return mismatch(msg("its score or another number was changed, by someone unknown"));

  if (const auto expected = name_number(score, fields, name, rest[kNumbers].text)) {
    const auto given = rest.size() > kNumbers + 2
                           ? number_in(number_at_start(rest[kNumbers + 2].text))
                           : std::nullopt;
    if (!given) return damaged(msg("its last number is missing"));
    if (given != expected) {
      const bool cut_or_run_on = format_score(*expected).starts_with(format_score(*given)) ||
                                 format_score(*given).starts_with(format_score(*expected));
      if (cut_or_run_on)
        return damaged(msg("its last number is cut off, or runs into other digits"));
      if (std::ranges::any_of(name, may_be_misread)) {
        return {reason::kGarbled,
                msg("this code of the original Calc cannot be checked, because its name is garbled "
                    "or not in UTF-8; give the file's encoding with `{program} verify --encoding`, "
                    "such as cp949, or ask the poster for it again")};
      }
      return mismatch(
          msg("its name, its score or its last number was changed, by someone unknown; a forum "
              "that rewrites a name does this too, so ask for it as a file"));
    }
  }
  std::string shown;
  for (const char32_t letter : name) append_utf8(shown, letter);
  return {reason::kOriginalCode, msg("a code of the original Calc, giving {name} the score "
                                     "{score}; its arithmetic holds, but anyone can forge one",
                                     in_quotes(shown), score)};
}

// Tries each field before the numbers as the one that ends in the score.
std::optional<Judgement> check_code(std::span<const Field> before, std::span<const Field> rest) {
  const std::size_t separator = rest[0].bars_after;
  const char32_t* name_end = rest[0].text.data();
  std::optional<Judgement> nearest;
  for (std::size_t index = before.size(); index-- > 0;) {
    const Field& field = before[index];
    const char32_t* score_end = field.text.data() + field.text.size();
    const auto between = static_cast<std::size_t>(name_end - score_end);
    if (between > kLongestName) break;
    const auto score = number_in(number_at_end(field.text));
    if (!score || field.bars_after < separator || between < 2 * separator) continue;
    Judgement checked =
        check_numbers(*score, {score_end + separator, between - 2 * separator}, rest);
    if (is_consistent(checked)) return checked;
    if (!nearest) nearest = std::move(checked);
  }
  // A row of a table can have twelve numbers too.
  if (nearest && rest[kNumbers].text.starts_with(U"calc")) return nearest;
  return std::nullopt;
}

}  // namespace

std::vector<Judgement> check_codes(std::u32string_view line) {
  const std::vector<Field> all = fields_of(line);
  std::vector<Judgement> codes;
  const std::span<const Field> fields = all;
  std::size_t run = 0;
  // How many numbers since the last code end in `||`. Many mean a broken code, and not a table.
  std::size_t with_double_bars = 0;
  const auto report_broken_code = [&] {
    if (std::exchange(with_double_bars, 0) >= 6)
      codes.push_back(damaged(msg("fields of it are missing or are not numbers")));
  };
  for (std::size_t index = 0; index < fields.size(); ++index) {
    if (fields[index].is_number) {
      ++run;
      with_double_bars += fields[index].bars_after == 2 ? 1 : 0;
      continue;
    }
    if (std::exchange(run, 0) >= kNumbers) {
      if (auto code =
              check_code(fields.first(index - kNumbers), fields.subspan(index - kNumbers))) {
        with_double_bars -= std::min(with_double_bars, kNumbers + 2);
        report_broken_code();
        codes.push_back(std::move(*code));
      }
    }
  }
  report_broken_code();
  return codes;
}

}  // namespace playproof::original
