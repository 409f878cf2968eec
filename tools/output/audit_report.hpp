// An audit and its standings, for people.
#pragma once

#include "libverify/event/auditor.hpp"

namespace playproof {

struct WinRate {
  double rate = 0;
  double low = 0;  // Wilson's 95% interval.
  double high = 1;
};
WinRate win_rate(const Standing& row);

// Equal entrants share a rank.
std::vector<std::size_t> ranks_of(const Audit& audit);
// "points", "mean" or "best"; and its value, such as "12.5", or nothing.
std::string_view merit_name(Scoring scoring);
std::string merit_text(const Standing& row, Scoring scoring);
std::string decimal(double value, int places);

// "Spring Cup: calc-1, 24 games".
std::string event_text(const Audit& audit);
std::string standings_title(const Audit& audit);
// The standings as text: a row of titles, then a row an entrant.
std::vector<std::vector<std::string>> standings_cells(const Audit& audit);

// For the organiser who has just closed the log.
void print_closed_event(const std::string& log, const Audit& audit, bool json);
void print_audit(const std::string& source, const Audit& audit);

}  // namespace playproof
