// The reader's time zone.
#pragma once

#include <cstdint>
#include <string>

namespace playproof::api {

// In seconds east of UTC. In the module, JavaScript gives it.
std::int64_t utc_offset_at(std::int64_t time);
// As a LocalZone.
std::int64_t from_wall_clock(std::int64_t wall_clock);
// "2026-12-25 18:30:00 +0900".
std::string wall_clock_text(std::int64_t time);

}  // namespace playproof::api
