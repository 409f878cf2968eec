#include "tools/kit/scan/requirements.hpp"

#include <algorithm>

#include "common/message.hpp"
#include "common/text.hpp"

namespace playproof {
namespace {

constexpr std::int64_t kDay = 86400;

// "Z", "UTC", "+09:00", "+0900", "+09" or "GMT+9", in seconds.
std::optional<std::int64_t> parse_offset(std::string zone) {
  if (zone == "Z" || zone == "UTC" || zone == "GMT") return 0;
  if (zone.starts_with("UTC") || zone.starts_with("GMT")) zone.erase(0, 3);
  if (zone[0] != '+' && zone[0] != '-') return std::nullopt;
  if (zone.size() == 2 || zone.find(':') == 2) zone.insert(1, "0");
  if (zone.size() == 3) zone += "00";
  if (zone.size() == 5) zone.insert(3, ":");
  const auto seconds = parse_time(cat("1970-01-01T", zone.substr(1), ":00Z"));
  if (!seconds) return std::nullopt;
  return zone[0] == '-' ? -*seconds : *seconds;
}

std::string_view take_digits(std::string_view& text, std::size_t most = SIZE_MAX) {
  const std::string_view digits =
      text.substr(0, std::min(text.find_first_not_of("0123456789"), most));
  text.remove_prefix(digits.size());
  return digits;
}

// Takes all of these marks off the front, and says whether there were any.
bool take_marks(std::string_view& text, std::u32string_view marks) {
  const std::size_t before = text.size();
  for (std::string_view rest = text;
       !rest.empty() && marks.find(take_code_point(rest)) != std::u32string_view::npos;)
    text = rest;
  return text.size() < before;
}

std::string two_digits(std::string_view digits) {
  return cat(digits.size() == 1 ? "0" : "", digits);
}

// Its midnight, as if it were UTC.
std::optional<std::int64_t> take_date(std::string_view& text) {
  constexpr std::u32string_view kDividers = U" \u00A0-‐‑–—−./_,:년월年月";
  const std::string_view year = take_digits(text, 4);
  const bool is_divided = take_marks(text, kDividers);
  const std::string_view month = take_digits(text, is_divided ? SIZE_MAX : 2);
  if (take_marks(text, kDividers) != is_divided) return std::nullopt;
  const std::string_view day = take_digits(text);
  take_marks(text, U".일日");
  // 2027111 could be in January or in November.
  if (!is_divided && day.size() != 2) return std::nullopt;
  return parse_time(cat(year, '-', two_digits(month), '-', two_digits(day), "T00:00:00Z"));
}

// The seconds since midnight.
std::optional<std::int64_t> take_clock(std::string_view& text, Edge edge) {
  const std::string hour = two_digits(take_digits(text));
  if (!take_marks(text, U":")) return std::nullopt;
  const std::string_view minute = take_digits(text);
  const bool has_seconds = take_marks(text, U":");
  const std::string_view second = has_seconds ? take_digits(text) : "00";
  const std::string_view fraction =
      has_seconds && take_marks(text, U".,") ? take_digits(text) : "0";
  if (fraction.empty()) return std::nullopt;
  const bool is_whole = fraction.find_first_not_of('0') == std::string_view::npos;
  // Both ends of a range are included, and the next day is not meant to be.
  if (hour == "24" && minute == "00" && second == "00" && is_whole)
    return edge == Edge::kStart ? kDay : kDay - 1;
  const auto seconds = parse_time(cat("1970-01-01T", hour, ':', minute, ':', second, 'Z'));
  // Signed times are whole seconds, and this one is over before the range begins.
  return seconds && edge == Edge::kStart && !is_whole ? *seconds + 1 : seconds;
}

std::optional<std::int64_t> read_moment(std::string_view text, Edge edge,
                                        const LocalZone& in_local_zone) {
  const auto midnight = take_date(text);
  if (!midnight) return std::nullopt;
  if (text.empty())
    return edge == Edge::kStart ? in_local_zone(*midnight) : in_local_zone(*midnight + kDay) - 1;
  if (!take_marks(text, U"T, \u00A0")) return std::nullopt;
  const auto seconds = take_clock(text, edge);
  if (!seconds) return std::nullopt;
  if (text.empty()) return in_local_zone(*midnight + *seconds);
  const auto offset = parse_offset(std::string(trim(text)));
  if (!offset) return std::nullopt;
  return *midnight + *seconds - *offset;
}

}  // namespace

Score parse_claim(std::string_view typed) {
  std::string text = upper_ascii(trim(typed));
  for (const std::string_view minus : {"NEG", "−"}) {
    if (text.starts_with(minus)) text.replace(0, minus.size(), "-");
  }
  if (text.starts_with('+')) text.erase(0, 1);
  for (std::size_t group = 4; group < text.size() && text[text.size() - group] == ','; group += 3) {
    text.erase(text.size() - group, 1);
  }
  if (const auto score = parse_score(text)) return *score;
  throw Mistake(
      msg("--claim {text} is not a score; give a whole number such as -34", in_quotes(typed)));
}

std::int64_t parse_moment(std::string_view text, Edge edge, std::string_view flag,
                          const LocalZone& in_local_zone) {
  if (const auto moment = read_moment(upper_ascii(trim(text)), edge, in_local_zone)) return *moment;
  throw Mistake(
      msg("{flag} {text} is not a date that can be read; give a day of the calendar with its year "
          "first, and no weekday, as in 2026-12-25, "
          "2026-12-25 18:00 or 2026-12-25T18:00:00+09:00",
          flag, in_quotes(text)));
}

}  // namespace playproof
