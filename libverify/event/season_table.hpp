// Adds a season's events up.
#pragma once

#include "libverify/event/season_audit.hpp"

namespace playproof {

struct EventResult {
  const Manifest* manifest;
  const Members* members;  // As the event left them, or as they are today.
  const std::vector<Standing>* standings;
};

// The events are in order, and there is at least one. A board can go on from its table of `earlier`
// ones.
std::vector<SeasonAudit::Row> season_table(const std::vector<EventResult>& events,
                                           const std::vector<SeasonAudit::Row>& earlier = {});

}  // namespace playproof
