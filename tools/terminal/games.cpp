#include "tools/terminal/games.hpp"

#include "tools/terminal/board.hpp"
#include "tools/terminal/grid_board.hpp"
#include "tools/terminal/plain_board.hpp"

namespace playproof {

std::unique_ptr<Board> TerminalGames::make_board(Screen& screen, const Look& look) const {
  const auto own = boards_.find(look.game().game);
  if (own != boards_.end() && own->second != nullptr) return own->second(screen, look);
  return suits_grid_board(look) ? make_grid_board(screen, look) : make_plain_board(screen, look);
}

}  // namespace playproof
