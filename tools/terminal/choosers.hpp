#pragma once

#include <memory>

#include "tools/kit/view/game_plan.hpp"
#include "tools/kit/view/seats.hpp"
#include "tools/terminal/playing.hpp"

namespace playproof {

// The person at this terminal, the bot or the program that a --seat names. A bot draws on `random`.
std::unique_ptr<Chooser> make_chooser(const Driver& driver, const Rules& rules,
                                      const Random& random, const Playing& with);

}  // namespace playproof
