// Where every card is, and what a move does. A game has one, and a search imagines many.
#pragma once

#include <utility>

#include "engine/calc/view.hpp"

namespace playproof::calc {

struct Hand {
  Copies copies{};
  CardSet kinds = 0;
  std::size_t size = 0;

  void add(Card card) {
    ++copies[card];
    kinds |= only(card);
    ++size;
  }
  void remove(Card card) {
    kinds ^= CardSet{--copies[card] == 0} << card;
    --size;
  }
};

struct Position {
  SeatView view;  // Of the seat to move, but for what only a search looks at.
  std::array<Hand, kSeats> hands{};
  std::array<Card, kPackSize> deck{};
  std::size_t dealt = 0;
  std::size_t place = 0;  // In the turn order.
  bool over = false;

  void deal_to(std::size_t seat) { hands[seat].add(deck[dealt++]); }

  // The move must be legal.
  void make(Move move, bool swap_card_swaps = true) {
    if (move == kDraw) {
      deal_to(view.seat);
      over = dealt == kPackSize;
    } else {
      const Card card = card_laid(move);
      const std::size_t target = target_of(move);
      hands[view.seat].remove(card);
      over = hands[view.seat].size == 0;
      if (card == kSwapCard && swap_card_swaps) std::swap(hands[view.seat], hands[target]);
      view.piles[target] = view.piles[target].with(card);
    }
    pass_turn();
  }

  void pass_turn() { give_turn(place + 1 == view.seats ? 0 : place + 1); }
  void give_turn(std::size_t new_place) {
    place = new_place;
    view.seat = view.order[place];
    view.hand = hands[view.seat].kinds;
  }

  Score score(std::size_t seat) const {
    return view.piles[seat].value + (over && seat == bonus_seat() ? kBonus : 0);
  }
  std::size_t bonus_seat() const {
    return earliest_best([&](std::size_t seat) { return kPackSize - hands[seat].size; });
  }
  std::size_t winner() const {
    return earliest_best([&, bonus = bonus_seat()](std::size_t seat) {
      return view.piles[seat].value + (seat == bonus ? kBonus : 0);
    });
  }

 private:
  template <typename Merit>
  std::size_t earliest_best(const Merit& merit) const {
    std::size_t best = view.order[0];
    for (std::size_t later = 1; later < view.seats; ++later) {
      if (merit(view.order[later]) > merit(best)) best = view.order[later];
    }
    return best;
  }
};

}  // namespace playproof::calc
