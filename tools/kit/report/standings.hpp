// An audit's standings, for people.
#pragma once

#include "libverify/event/auditor.hpp"
#include "tools/kit/report/intervals.hpp"
#include "tools/kit/report/words.hpp"

namespace playproof {

// "Spring Cup: calc-1, 24 games".
Message event_words(const Audit& audit, const Message& game);
Message standings_title(const Audit& audit);
Cells standings_cells(const Audit& audit, const Voice& voice);
// What to know about the standings.
std::vector<Message> standings_notes(const Audit& audit);
// Tables of a few rivals each, so that they fit a screen; none if the audit kept no meetings.
std::vector<Cells> head_to_head_cells(const Audit& audit, const Voice& voice);
Message head_to_head_title();
Message head_to_head_note();
// The digest of each program; no rows if there is none.
Cells files_cells(const Audit& audit, const Voice& voice);
Message files_title();
// Beside a member whose key was replaced, and under a table that has one.
Message replaced_mark(bool key_replaced);
Message replaced_note();

}  // namespace playproof
