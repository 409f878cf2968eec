// The wall clock and the local time zone, which the libraries never touch.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace playproof {

std::int64_t now();
// With strftime's `pattern`.
std::string local_time_text(std::int64_t time, const char* pattern = "%Y-%m-%d %H:%M:%S %z");

enum class Edge : std::uint8_t { kStart, kEnd };
// Reads ISO 8601. A bare date means that edge of the local day. Throws Failure, naming `flag`.
std::int64_t parse_moment(std::string_view text, Edge edge, std::string_view flag);

}  // namespace playproof
