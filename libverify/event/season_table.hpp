#pragma once

#include "libverify/event/season_audit.hpp"

namespace playproof {

// Adds the events up as `placing-1`.
std::vector<SeasonAudit::Row> season_table(const std::vector<AuditedLog>& events);

}  // namespace playproof
