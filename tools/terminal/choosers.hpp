#pragma once

#include <memory>

#include "tools/kit/view/game_plan.hpp"
#include "tools/kit/view/seats.hpp"
#include "tools/terminal/playing.hpp"

namespace playproof {

// The person at this terminal or the program that each driver names, and null for a bot.
std::vector<std::unique_ptr<Chooser>> make_choosers(const std::vector<Driver>& drivers,
                                                    const Playing& with);

}  // namespace playproof
