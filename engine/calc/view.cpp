#include "engine/calc/view.hpp"

#include <bit>

#include "engine/calc/calc.hpp"
#include "engine/core/cat.hpp"

namespace playproof::calc {

constinit const std::array<SeatView::Accepts, kKinds + 1> SeatView::kAccepts = [] {
  std::array<Accepts, kKinds + 1> table{};
  for (Card top = 0; top < kKinds; ++top) {
    CardSet matching = 0;
    for (Card card = 0; card < kKinds; ++card) {
      if (number_of(card) == number_of(top) || symbol_of(card) == symbol_of(top)) {
        matching |= only(card);
      }
    }
    table[top] =
        number_of(top) == 7 ? Accepts{matching, 0} : Accepts{matching | kOnes, matching | kOnes};
  }
  table[kNoCard] = {only(kKinds) - 1, only(kKinds) - 1};
  return table;
}();

void SeatView::legal_moves(MoveList& moves) const {
  moves.add(kDraw);
  for (std::size_t target = 0; target < seats; ++target) {
    for (CardSet cards = playable_on(target); cards != 0; cards &= cards - 1) {
      moves.add(lay(static_cast<Card>(std::countr_zero(cards)), target));
    }
  }
}

std::string SeatView::why_illegal(Move move) const {
  const std::size_t target = target_of(move);
  if (target >= seats) return cat("there is no seat ", target + 1, "; seats are 1 to ", seats);
  const std::string card = card_name(card_laid(move));
  if ((hand & only(card_laid(move))) == 0) return cat(card, " is not in the hand");
  const Pile& pile = piles[target];
  const std::string top = card_name(pile.top);
  if (pile.guarded() && target != seat) {
    return cat("a 7 protects pile ", target + 1, ", so only its owner may lay on it");
  }
  if (pile.guarded() && !ones_beat_own_seven) {
    return cat(card, " cannot go on ", top,
               ": a 7 takes only another 7 or the same symbol, and a 1 is not wild there");
  }
  if (pile.top == kSwapCard) return cat(card, " cannot go on S1: only a 1 goes on top of it");
  return cat(card, " cannot go on ", top, ": it needs the same number, the same symbol, or a 1");
}

}  // namespace playproof::calc
