#pragma once

#include <memory>

namespace playproof {

class Board;
class Look;
class Screen;

std::unique_ptr<Board> make_calc_board(Screen& screen, const Look& look);

}  // namespace playproof
