#pragma once

#include <string_view>
#include <vector>

#include "playproof/game.hpp"

namespace playproof {

inline bool is_costly_bot(const Rules& rules, std::string_view name) {
  const Bot* bot = rules.find_bot(name);
  return bot != nullptr && bot->costly;
}

// The others, in their order.
inline std::vector<Bot> quick_bots(const Rules& rules) {
  std::vector<Bot> bots = rules.bots;
  std::erase_if(bots, [](const Bot& bot) { return bot.costly; });
  return bots;
}

}  // namespace playproof
