// An audit's standings, for people.
#pragma once

#include "libverify/event/auditor.hpp"
#include "tools/kit/report/words.hpp"

namespace playproof {

struct WinRate {
  double rate = 0;
  double low = 0;  // Wilson's 95% interval.
  double high = 1;
};
WinRate win_rate(const Standing& row);

// "Spring Cup: calc-1, 24 games".
Message event_words(const Audit& audit, const Message& game);
Message standings_title(const Audit& audit);
Cells standings_cells(const Audit& audit, const Voice& voice);
// What to know about the standings.
std::vector<Message> standings_notes(const Audit& audit);
// Beside a member whose key was replaced, and under a table that has one.
Message replaced_mark(bool key_replaced);
Message replaced_note();

}  // namespace playproof
