// The wall clock and the local time zone, which the libraries never touch.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace playproof {

std::int64_t now();
// With strftime's `pattern`.
std::string local_time_text(std::int64_t time, const char* pattern = "%Y-%m-%d %H:%M:%S %z");

// Reads a wall-clock time, given as if it were UTC, in the local zone.
std::int64_t in_local_zone(std::int64_t wall_clock);

}  // namespace playproof
