// Every command of `playproof`, for your own games. Link playproof::cli.
//
//   int main(int argc, char** argv) {
//     playproof::Registry games;
//     games.add(my_rules());
//     return playproof::run_cli(argc, argv, games);
//   }
#pragma once

#include <vector>

#include "playproof/look.hpp"

namespace playproof {

// Runs the command that the arguments name, and returns the exit status. Call it once, from main():
// it takes over the terminal and some signals.
int run_cli(int argc, char** argv, const Registry& games);
int run_cli(int argc, char** argv, const Registry& games, const std::vector<GameLook>& looks);

}  // namespace playproof
