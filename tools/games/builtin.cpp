#include "tools/games/builtin.hpp"

#include "tools/games/blackjack/entry.hpp"
#include "tools/games/calc/entry.hpp"

namespace playproof {

std::vector<GameEntry> builtin_entries() {
  return {calc_entry(), blackjack_entry()};
}

}  // namespace playproof
