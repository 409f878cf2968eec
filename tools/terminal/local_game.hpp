// A game on this machine, signed and saved as it goes.
#pragma once

#include <vector>

#include "tools/kit/view/game_plan.hpp"
#include "tools/terminal/playing.hpp"

namespace playproof {

// Goes on from wherever `record` stands. `drivers` has one entry for each seat that is not a
// built-in bot, in order.
Outcome play_locally(const Record& record, const std::vector<Driver>& drivers, const Playing& with);

// The drivers that play_locally() needs for a plan.
std::vector<Driver> drivers_of(const GamePlan& plan);

}  // namespace playproof
