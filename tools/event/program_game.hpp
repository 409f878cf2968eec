#pragma once

#include "playproof/match.hpp"
#include "tools/event/program.hpp"

namespace playproof {

// Plays a match among built-in bots and programs. `programs` has one entry a seat, null for a bot.
// A forfeit leaves the match on the seat of the program at fault.
std::optional<Forfeit> play_with_programs(Match& match, const std::vector<Program*>& programs);

}  // namespace playproof
