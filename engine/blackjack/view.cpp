#include "engine/blackjack/view.hpp"

#include "engine/core/table.hpp"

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

Wording SeatView::why_illegal(Move move) const {
  if (stake != 0) return msg("the bet is placed, so the moves now are hit and stand");
  if (move > kLeave) return msg("a round begins with a bet, or with leave");
  return plural("a bet cannot be more than the {count} chip held",
                "a bet cannot be more than the {count} chips held", chips);
}

Hand hand_of(const Zone& zone) {
  Hand hand;
  for (const Card card : zone.cards) hand.add(card);
  return hand;
}

std::unique_ptr<View> view_of(const Table& table, std::size_t seat) {
  auto view = std::make_unique<SeatView>();
  view->hand = hand_of(zone_named(table.seats.at(seat), "hand"));
  view->dealer_card = zone_named(table.shared, "dealer").cards.at(0);
  view->chips = number_fact(table, "chips");
  view->stake = static_cast<int>(number_fact(table, "bet"));
  return view;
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
