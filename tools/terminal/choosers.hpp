#pragma once

#include <memory>

#include "tools/kit/view/game_plan.hpp"
#include "tools/kit/view/seats.hpp"
#include "tools/terminal/frontend.hpp"

namespace playproof {

// The person at this terminal, the bot or the program that a --seat names. A bot draws on `random`.
std::unique_ptr<Chooser> make_chooser(const Driver& driver, const Rules& rules,
                                      const Random& random, Frontend& frontend);

}  // namespace playproof
