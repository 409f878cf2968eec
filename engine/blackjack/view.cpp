#include "engine/blackjack/view.hpp"

#include "engine/core/cat.hpp"

namespace playproof::blackjack {

bool SeatView::allows(Move move) const {
  if (stake != 0) return move == kHit || move == kStand;
  return move == kLeave || (move < kLeave && move < chips);
}

void SeatView::legal_moves(MoveList& moves) const {
  for (Move move = 0; move <= kStand; ++move) {
    if (allows(move)) moves.add(move);
  }
}

std::string SeatView::why_illegal(Move move) const {
  if (stake != 0) return "the bet is placed, so the moves now are hit and stand";
  if (move > kLeave) return "a round begins with a bet, or with leave";
  return cat("a bet cannot be more than the ", counted(chips, "chip"), " held");
}

Move basic_move(const SeatView& view) {
  if (view.stake == 0) return bet(view.chips >= 2 ? 2 : 1);
  const int dealer = points_of(view.dealer_card);
  int stands_from = 17;
  if (view.hand.soft()) {
    stands_from = dealer == 1 || dealer >= 9 ? 19 : 18;
  } else if (dealer >= 2 && dealer <= 6) {
    stands_from = dealer >= 4 ? 12 : 13;
  }
  return view.hand.total() >= stands_from ? kStand : kHit;
}

}  // namespace playproof::blackjack
