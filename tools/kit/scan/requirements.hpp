// Reading what a moderator requires of a game.
#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

#include "playproof/game.hpp"

namespace playproof {

// These throw Mistake.

// A score as a post gives it: "1,234", "+5", "−12" or "NEG12".
Score parse_claim(std::string_view typed);

enum class Edge : std::uint8_t { kStart, kEnd };
// Gives the moment at which the reader's clock shows this time, which is given as if it were UTC.
using LocalZone = std::function<std::int64_t(std::int64_t wall_clock)>;
// Reads a date that begins with its year, and perhaps a time and an offset. A bare date means that
// edge of the local day, and 24:00 its end. An error names `flag`.
std::int64_t parse_moment(std::string_view text, Edge edge, std::string_view flag,
                          const LocalZone& in_local_zone);

}  // namespace playproof
