// Rosters: `NAME PUBLIC-KEY` lines, or the same as a spreadsheet exports it.
#pragma once

#include <string>
#include <string_view>

#include "playproof/verify.hpp"

namespace playproof {

// These throw Failure, naming the file and the line.
Roster parse_roster(std::string_view text, const std::string& file);
Roster read_roster(const std::string& path);

bool looks_like_roster(std::string_view text);

}  // namespace playproof
