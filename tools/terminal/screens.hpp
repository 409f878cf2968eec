// The full-screen parts of `play` and `replay`.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <variant>

#include "tools/kit/view/game_plan.hpp"
#include "tools/kit/view/timeline.hpp"
#include "tools/terminal/frontend.hpp"
#include "tools/terminal/games.hpp"
#include "tools/terminal/preferences.hpp"
#include "tools/terminal/screen.hpp"

namespace playproof {

std::unique_ptr<Frontend> make_screen_mode(Screen& screen, const TerminalGames& games);
// True if the player wants to play again.
bool show_end(Screen& screen, const TerminalGames& games, const Outcome& outcome, const Look& look);

// Lets the user change the plan. False if they back out.
bool set_up(Screen& screen, const Catalogue& games, GamePlan& plan);

struct GameToResume {
  std::string path;
  // Both or neither, as --connect and --referee would give them.
  std::optional<std::string> address;
  std::optional<std::string> referee;
};
// `plan` holds what the flags gave.
using MenuChoice = std::variant<GamePlan, GameToResume>;
std::optional<MenuChoice> run_menu(Screen& screen, const TerminalGames& games, const GamePlan& plan,
                                   const Preferences& preferences, const PublicKey& key);

// Starts after `move` moves. With `reviews` it shows the review at once, and without a `move` goes
// to the costliest move.
void step_through(Screen& screen, const TerminalGames& games, const Report& report,
                  Timeline& timeline, std::optional<std::size_t> move, bool reviews = false);

}  // namespace playproof
