#include "tools/kit/scan/requirements.hpp"

#include <algorithm>

#include "common/message.hpp"
#include "common/text.hpp"

namespace playproof {
namespace {

// "+09:00", "+0900" or "+09", in seconds.
std::optional<std::int64_t> parse_offset(std::string zone) {
  if (zone == "Z") return 0;
  if (zone.size() == 3) zone += "00";
  if (zone.size() == 5) zone.insert(3, ":");
  const auto seconds = parse_time(cat("1970-01-01T", zone.substr(1), ":00Z"));
  if (!seconds || zone[0] == 'Z') return std::nullopt;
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
