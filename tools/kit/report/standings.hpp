// The tables of an event and of a season, for people.
#pragma once

#include "tools/kit/report/document.hpp"

namespace playproof {

// The standings, and a tournament's meetings and programs. The audit must have an event.
std::vector<Listing> event_listings(const Audit& audit, const Voice& voice);
// The events, and the season's table. There must be an event.
std::vector<Listing> season_listings(const SeasonAudit& season, const Phrasing& phrasing);
// What decides between equal wins.
Message tiebreak_title(const Rules& rules);

}  // namespace playproof
