#include "tools/terminal/games.hpp"

#include "tools/terminal/board.hpp"
#include "tools/terminal/plain_board.hpp"

namespace playproof {

std::unique_ptr<Board> TerminalGames::make_board(Screen& screen, const Look& look) const {
  const auto own = boards_.find(look.game().game);
  if (own == boards_.end() || own->second == nullptr) return make_plain_board(screen, look);
  return own->second(screen, look);
}

}  // namespace playproof
