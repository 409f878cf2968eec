#include "tools/system/clock.hpp"

#include <algorithm>
#include <array>
#include <ctime>

#include "engine/core/cat.hpp"
#include "libverify/record/text.hpp"
#include "tools/system/failure.hpp"

namespace playproof {
namespace {

// Reads a wall-clock time, given as if it were UTC, in the local zone.
std::int64_t in_local_zone(std::int64_t wall_clock) {
  const std::time_t time = wall_clock;
  std::tm parts{};
  ::gmtime_r(&time, &parts);
  parts.tm_isdst = -1;
  return std::mktime(&parts);
}

// "+09:00", "+0900" or "+09", in seconds.
std::optional<std::int64_t> parse_offset(std::string zone) {
  if (zone == "Z") return 0;
  if (zone.size() == 3) zone += "00";
  if (zone.size() == 5) zone.insert(3, ":");
  const auto seconds = parse_time(cat("1970-01-01T", zone.substr(1), ":00Z"));
  if (!seconds || zone[0] == 'Z') return std::nullopt;
  return zone[0] == '-' ? -*seconds : *seconds;
}

std::optional<std::int64_t> parse_iso(const std::string& text, Edge edge) {
  constexpr std::size_t kDate = std::string_view("2026-12-25").size();
  if (text.size() <= kDate) {
    const auto midnight = parse_time(text + "T00:00:00Z");
    if (!midnight) return std::nullopt;
    return edge == Edge::kStart ? in_local_zone(*midnight) : in_local_zone(*midnight + 86400) - 1;
  }
  if (text[kDate] != 'T' && text[kDate] != ' ') return std::nullopt;
  const std::size_t zone = std::min(text.find_first_of("Z+-", kDate), text.size());
  std::string clock(trim(std::string_view(text).substr(kDate + 1, zone - kDate - 1)));
  clock = clock.substr(0, clock.find('.'));
  if (clock.size() == 5) clock += ":00";
  const auto wall_clock = parse_time(cat(text.substr(0, kDate), 'T', clock, 'Z'));
  if (!wall_clock) return std::nullopt;
  if (zone == text.size()) return in_local_zone(*wall_clock);
  const auto offset = parse_offset(text.substr(zone));
  if (!offset) return std::nullopt;
  return *wall_clock - *offset;
}

}  // namespace

std::int64_t now() {
  return std::time(nullptr);
}

std::string local_time_text(std::int64_t time, const char* pattern) {
  const std::time_t seconds = time;
  std::tm parts{};
  ::localtime_r(&seconds, &parts);
  std::array<char, 64> text{};
  return {text.data(), std::strftime(text.data(), text.size(), pattern, &parts)};
}

std::int64_t parse_moment(std::string_view text, Edge edge, std::string_view flag) {
  if (const auto moment = parse_iso(upper_ascii(trim(text)), edge)) return *moment;
  throw Failure(cat(flag, ' ', in_quotes(text),
                    " is not a date; write it as 2026-12-25 or 2026-12-25T18:00:00+09:00"));
}

}  // namespace playproof
