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
// A dash for no place.
std::string rank_text(std::size_t rank);
// What decides between equal wins.
Message tiebreak_title(const Rules& rules);
std::vector<Message> amendment_notes(const Audit& audit);
// Beside a member's row, and under a table in which a key was replaced.
Message member_marks(bool key_replaced, Membership membership);
Message replaced_note();

}  // namespace playproof
