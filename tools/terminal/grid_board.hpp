#pragma once

#include <memory>

#include "tools/terminal/board.hpp"

namespace playproof {

// For a game in which every move has a key, in real time or turn by turn.
bool suits_grid_board(const Look& look);
std::unique_ptr<Board> make_grid_board(Screen& screen, const Look& look);

}  // namespace playproof
