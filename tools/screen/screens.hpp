// The full-screen parts of `play` and `replay`.
#pragma once

#include <optional>
#include <variant>

#include "tools/games/timeline.hpp"
#include "tools/play/frontend.hpp"
#include "tools/play/game_plan.hpp"
#include "tools/screen/screen.hpp"

namespace playproof {

std::unique_ptr<Frontend> make_screen_mode(Screen& screen);
void show_end(Screen& screen, const Outcome& outcome);

// Lets the user change the plan. False if they back out.
bool set_up(Screen& screen, GamePlan& plan);

// A new game, or the path of a saved one to go on with. `plan` holds what the flags gave.
using MenuChoice = std::variant<GamePlan, std::string>;
std::optional<MenuChoice> run_menu(Screen& screen, const GamePlan& plan, const PublicKey& key);

// Starts after `move` moves.
void step_through(Screen& screen, const Report& report, Timeline& timeline, std::size_t move);

}  // namespace playproof
