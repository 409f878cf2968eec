#pragma once

#include "tools/terminal/games.hpp"

namespace playproof {

// Runs the command that the arguments name, and returns the exit status. With a `page`, even an
// empty one, `web` is among the commands.
int run_command_line(int argc, char** argv, TerminalGames games, const char* page = nullptr);

}  // namespace playproof
