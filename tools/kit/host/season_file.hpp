// The file in which a moderator describes a season.
#pragma once

#include <span>

#include "libverify/event/manifest.hpp"
#include "tools/kit/scan/requirements.hpp"
#include "tools/kit/view/catalogue.hpp"

namespace playproof {

struct SeasonPlan {
  std::string name;
  std::string members;  // The roster's path as the file spells it, or empty.
  std::string time_zone;
  std::vector<Manifest> events;  // As far as the file decides them.
  bool is_open = false;
};

// The zone of this name, or for an empty name the server's. Throws Mistake.
using ZoneNamed = std::function<LocalZone(const std::string& name)>;

// These throw Mistake.
SeasonPlan parse_season_file(std::string_view text, const Catalogue& catalogue,
                             const ZoneNamed& zone_named);
// `opened` holds the events that have a log; only an open one's name and closing time may change. A
// name that differs from the signed one only in its kind of space becomes that one.
void check_plan_keeps(SeasonPlan& plan, std::span<const Manifest> opened, bool last_is_open,
                      const std::function<std::string(std::int64_t)>& time_text);

}  // namespace playproof
