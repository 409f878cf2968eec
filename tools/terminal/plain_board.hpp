// A board for any game, drawn from its look alone.
#pragma once

#include <memory>

#include "tools/terminal/board.hpp"

namespace playproof {

std::unique_ptr<Board> make_plain_board(Screen& screen, const Look& look);

}  // namespace playproof
