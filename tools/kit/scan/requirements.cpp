#include "tools/kit/scan/requirements.hpp"

#include <algorithm>

#include "common/message.hpp"
#include "common/text.hpp"

namespace playproof {
namespace {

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

std::optional<std::int64_t> parse_iso(const std::string& text, Edge edge,
                                      const LocalZone& in_local_zone) {
  constexpr std::size_t kDate = std::string_view("2026-12-25").size();
  if (text.size() <= kDate) {
    const auto midnight = parse_time(text + "T00:00:00Z");
    if (!midnight) return std::nullopt;
    return edge == Edge::kStart ? in_local_zone(*midnight) : in_local_zone(*midnight + 86400) - 1;
  }
  if (text[kDate] != 'T' && text[kDate] != ' ') return std::nullopt;
  const std::string_view time = trim(std::string_view(text).substr(kDate + 1));
  const std::size_t zone = std::min(time.find_first_not_of("0123456789:.,"), time.size());
  const std::size_t point = std::min(time.find_first_of(".,"), zone);
  std::string clock(time.substr(0, point));
  if (clock.size() == 5 && point == zone) clock += ":00";
  auto wall_clock = parse_time(cat(text.substr(0, kDate), 'T', clock, 'Z'));
  if (!wall_clock) return std::nullopt;
  if (point < zone) {
    const std::string_view fraction = time.substr(point + 1, zone - point - 1);
    if (fraction.empty() || fraction.find_first_of(":.,") != std::string_view::npos)
      return std::nullopt;
    // Signed times are whole seconds, and this one is over before the range begins.
    if (edge == Edge::kStart && fraction.find_first_not_of('0') != std::string_view::npos)
      ++*wall_clock;
  }
  if (zone == time.size()) return in_local_zone(*wall_clock);
  const auto offset = parse_offset(std::string(trim(time.substr(zone))));
  if (!offset) return std::nullopt;
  return *wall_clock - *offset;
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
  if (const auto moment = parse_iso(upper_ascii(trim(text)), edge, in_local_zone)) return *moment;
  throw Mistake(
      msg("{flag} {text} is not a date; write it as 2026-12-25 or 2026-12-25T18:00:00+09:00", flag,
          in_quotes(text)));
}

}  // namespace playproof
