#include "engine/blackjack/blackjack.hpp"
#include "engine/calc/calc.hpp"
#include "playproof/game.hpp"

namespace playproof {

const Registry& builtin_games() {
  static const Registry registry = [] {
    Registry games;
    games.add(calc::rules());
    games.add(calc::original_rules());
    games.add(blackjack::rules());
    return games;
  }();
  return registry;
}

}  // namespace playproof
