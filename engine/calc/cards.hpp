// Calc's cards and moves as numbers, and what a card does to a pile.
#pragma once

#include "playproof/game.hpp"

namespace playproof::calc {

enum class Symbol : std::uint8_t { kPlus, kMinus, kTimes, kSwap };

constexpr int kNumbers = 11;  // -1 to 9.
constexpr Card kSwapCard = 33;
constexpr Card kKinds = 34;
constexpr Card kNoCard = kKinds;  // The top of an empty pile.
constexpr std::size_t kPackSize = 133;
constexpr std::size_t kHandSize = 10;
constexpr std::size_t kSeats = 4;
constexpr int kBonus = 5;

constexpr Card make_card(Symbol symbol, int number) {
  if (symbol == Symbol::kSwap) return kSwapCard;
  return static_cast<Card>(static_cast<int>(symbol) * kNumbers + number + 1);
}
constexpr Symbol symbol_of(Card card) {
  return static_cast<Symbol>(card / kNumbers);
}
constexpr int number_of(Card card) {
  return card == kSwapCard ? 1 : card % kNumbers - 1;
}

constexpr int copies_in_pack(Card card) {
  return card == kSwapCard ? 1 : 4;
}

constexpr Move kDraw = 0;
constexpr Move kMoves = 1 + kSeats * kKinds;
constexpr Move lay(Card card, std::size_t seat) {
  return static_cast<Move>(1 + seat * kKinds + card);
}
constexpr Card card_laid(Move move) {
  return static_cast<Card>((move - 1) % kKinds);
}
constexpr std::size_t target_of(Move move) {
  return static_cast<std::size_t>(move - 1) / kKinds;
}

// What each card does, looked up since a branch on its symbol cannot be foreseen.
struct Effect {
  int factor;
  int term;
};
inline constexpr auto kEffects = [] {
  std::array<Effect, kKinds> effects{};
  for (Card card = 0; card < kKinds; ++card) {
    const Symbol symbol = symbol_of(card);
    const int number = number_of(card);
    const int sign = symbol == Symbol::kPlus ? 1 : -1;
    effects[card] = symbol >= Symbol::kTimes ? Effect{number, 0} : Effect{1, sign * number};
  }
  return effects;
}();

// A pile's running value and its top card, which is all that the rules look at.
struct Pile {
  Score value = 0;
  Card top = kNoCard;

  bool guarded() const { return top != kNoCard && number_of(top) == 7; }

  // No order of the pack passes 10^26, so this cannot overflow.
  Pile with(Card card) const {
    if (top == kNoCard) return {number_of(card), card};
    return {value * kEffects[card].factor + kEffects[card].term, card};
  }
};

// Bit n stands for card n.
using CardSet = std::uint64_t;

constexpr CardSet only(Card card) {
  return CardSet{1} << card;
}

// How many there are of each card.
using Copies = std::array<std::uint8_t, kKinds>;

}  // namespace playproof::calc
