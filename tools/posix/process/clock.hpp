// The wall clock and the local time zone, which the libraries never touch.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace playproof {

std::int64_t now();
// With strftime's `pattern`.
std::string local_time_text(std::int64_t time, const char* pattern = "%Y-%m-%d %H:%M:%S %z");

// Makes the zone of this name, such as "Asia/Seoul", the local one; with no name, the one that the
// process began in. Throws Mistake for a name that the system does not know.
void use_time_zone(const std::string& name);
// Reads a wall-clock time, given as if it were UTC, in the local zone. Throws Mistake if TZ is
// unknown, which the C library would take for UTC.
std::int64_t in_local_zone(std::int64_t wall_clock);

}  // namespace playproof
