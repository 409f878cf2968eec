// Looking ahead in Calc, by dealing the cards that a seat cannot see and playing the game out.
// docs/calc.md defines every step, since verifiers recompute `search-1`.
#pragma once

#include "engine/calc/position.hpp"

namespace playproof::calc {

// One of the positions that look the same from that seat, each as likely as any other.
Position imagine(const SeatView& view, Random& random);

struct Playout {
  bool won;  // By the seat that made the first move.
  std::size_t moves;
};
// After that move the seat follows a simple plan, and its rivals play as `greedy-1`.
Playout play_out(Position position, Move first);

// The legal move that wins most often. `budget` is about how many moves it imagines in all.
Move best_of(const SeatView& view, Random& random, std::size_t budget);
constexpr std::size_t kSearchBudget = 64'000;  // Of `search-1`.

}  // namespace playproof::calc
