#include "tools/terminal/board.hpp"

#include "tools/kit/view/catalogue.hpp"
#include "tools/terminal/console.hpp"
#include "tools/terminal/widgets.hpp"

namespace playproof {

std::string Board::title() const {
  const Message& game = look().game().title;
  return look().header().certified ? say("{game}, certified", game) : say(game);
}

void Board::show_rules() const {
  show_manual(screen(), look().game().title, look().game().manual);
}

}  // namespace playproof
