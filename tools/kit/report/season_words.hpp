// A season's audit, for people.
#pragma once

#include "libverify/event/season_audit.hpp"
#include "tools/kit/report/copies.hpp"
#include "tools/kit/report/words.hpp"

namespace playproof {

// These need a season with at least one event.
// "Sample Season: 4 events, 20 members".
Message season_words(const SeasonAudit& season);
Message season_table_title(const SeasonAudit& season);
Cells season_cells(const SeasonAudit& season, const Voice& voice);
// What to know about the table.
std::vector<Message> season_notes(const SeasonAudit& season);
// A row for each event.
Cells season_event_cells(const SeasonAudit& season, const Voice& voice, const Naming& naming);

}  // namespace playproof
