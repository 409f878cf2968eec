// The built-in games, for an entry point to hand to a Catalogue.
#pragma once

#include <string_view>
#include <vector>

#include "tools/kit/view/catalogue.hpp"

namespace playproof {

// They name the rule sets of builtin_games(). The first is the game that `play` starts by default.
std::vector<GameEntry> builtin_entries();

// A file that the build compiles in, by its path in the source tree: "docs/calc.md".
std::string_view game_file(std::string_view path);

}  // namespace playproof
