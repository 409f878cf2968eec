// How far chance may have moved a tournament's figures. Every interval is of 95%.
#pragma once

#include "libverify/event/audit_result.hpp"

namespace playproof {

struct WinRate {
  double rate = 0;
  double low = 0;  // Wilson's interval.
  double high = 1;
};
WinRate win_rate(const Standing& row);

struct Interval {
  double low = 0;
  double high = 0;
};
// Of the points or the mean of that row of the standings. A best score has none, and nor has a mean
// of a few games.
std::optional<Interval> merit_interval(const Audit& audit, std::size_t row);
// Whether the interval of that row's lead over the next leaves out zero. Nothing for the last, and
// for a referee's standings.
std::optional<bool> is_apart_from_next(const Audit& audit, std::size_t row);

}  // namespace playproof
