#pragma once

#include "tools/terminal/games.hpp"

namespace playproof {

// Runs the command that the arguments name, and returns the exit status.
int run_command_line(int argc, char** argv, const TerminalGames& games);

}  // namespace playproof
