#include "tools/screen/board.hpp"

#include "engine/core/cat.hpp"
#include "tools/games/catalogue.hpp"
#include "tools/screen/widgets.hpp"

namespace playproof {

std::string Board::title() const {
  return cat(entry_for(look().rules())->title, look().header().certified ? ", certified" : "");
}

void Board::show_rules() const {
  const GameEntry& game = *entry_for(look().rules());
  show_manual(screen(), game.title, game.manual());
}

}  // namespace playproof
