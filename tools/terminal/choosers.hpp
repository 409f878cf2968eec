#pragma once

#include <memory>

#include "tools/kit/view/game_plan.hpp"
#include "tools/kit/view/seats.hpp"
#include "tools/terminal/playing.hpp"

namespace playproof {

// The person at this terminal, the bot or the program that each --seat names. A bot draws on the
// stream of its driver's index.
std::vector<std::unique_ptr<Chooser>> make_choosers(const std::vector<Driver>& drivers,
                                                    const Rules& rules,
                                                    const std::vector<Random>& streams,
                                                    const Playing& with);

}  // namespace playproof
