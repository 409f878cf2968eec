// What each of a player's moves cost, by what the player could see when they made it.
#pragma once

#include <optional>
#include <vector>

#include "tools/kit/view/timeline.hpp"

namespace playproof {

struct Review {
  struct Entry {
    std::size_t number;  // Of the move, from 1.
    Played played;
    Coach::Weighing weighing;
    Message advice;
    bool is_marked = false;
  };

  std::vector<Entry> entries;      // Of every seat but the built-in bots', in the game's order.
  std::vector<std::size_t> worst;  // The numbers of the marked moves, the worst first.
  Message method;

  const Entry* find(std::size_t number) const;
  // "The worst moves: 7, 2, 15."
  Message summary() const;
};

// Nothing if it can have one.
Message why_no_review(const Timeline& game, const Look& look);
// Throws Mistake with that reason. A game of Calc takes about a second.
Review review_of(Timeline& game, const Look& look);

}  // namespace playproof
