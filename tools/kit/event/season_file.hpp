// The file in which a moderator describes a season.
#pragma once

#include <span>

#include "libverify/event/manifest.hpp"
#include "tools/kit/scan/requirements.hpp"
#include "tools/kit/view/catalogue.hpp"

namespace playproof {

struct SeasonPlan {
  std::string name;
  std::string members;           // The roster's path as the file spells it, or empty.
  std::vector<Manifest> events;  // As outline_of() gives them.
};

// All of a manifest that the season file decides.
Manifest outline_of(const Manifest& manifest);

// These throw Mistake.
SeasonPlan parse_season_file(std::string_view text, const Catalogue& catalogue,
                             const LocalZone& in_local_zone);
// `opened` holds the outlines of the events that have a log.
void check_plan_keeps(const SeasonPlan& plan, std::span<const Manifest> opened);

}  // namespace playproof
