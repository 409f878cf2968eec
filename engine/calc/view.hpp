#pragma once

#include "engine/calc/cards.hpp"
#include "playproof/game.hpp"

namespace playproof::calc {

// What the seat to move can see.
class SeatView final : public View {
 public:
  std::array<Pile, kSeats> piles{};
  CardSet hand = 0;
  std::size_t seat = 0;
  std::size_t seats = 0;
  bool ones_beat_own_seven = false;  // As in the original program.

  // Only a search looks at these.
  Copies held{};
  Copies laid{};
  std::array<std::uint8_t, kSeats> hand_sizes{};
  std::array<std::uint8_t, kSeats> order{};

  // The cards in hand that may go on that seat's pile.
  CardSet playable_on(std::size_t target) const {
    const std::size_t own = target == seat ? 1 : 0;
    return hand & (kAccepts[piles[target].top][own] | (ones_beat_own_seven ? own * kOnes : 0));
  }

  void legal_moves(MoveList& moves) const override;
  Wording why_illegal(Move move) const override;

 private:
  using Accepts = std::array<CardSet, 2>;  // From a rival, and from the pile's owner.
  static constexpr CardSet kOnes = only(make_card(Symbol::kPlus, 1)) |
                                   only(make_card(Symbol::kMinus, 1)) |
                                   only(make_card(Symbol::kTimes, 1)) | only(kSwapCard);
  static const std::array<Accepts, kKinds + 1> kAccepts;  // By top card.
};

// These read a table, and throw std::out_of_range for one that Calc cannot have.
Pile pile_of(const Table& table, std::size_t seat);
std::unique_ptr<View> view_of(const Table& table, std::size_t seat);

// `random-1`, without listing the moves that it picks from.
Move random_move(const SeatView& view, Random& random);
// `greedy-1`; docs/calc.md defines it.
Move greedy_move(const SeatView& view);

}  // namespace playproof::calc
