// `greedy-1`. An audit recomputes each of its moves, so it tries at most four cards a pile, in 64
// bits where they suffice. The tests hold it to a plain version that tries everything.
#include <algorithm>
#include <bit>

#include "engine/calc/view.hpp"

namespace playproof::calc {
namespace {

// Past every value that a pile or a lead can reach, with room to scale and subtract.
template <typename Value>
constexpr Value kHuge = Value{1} << (sizeof(Value) * 8 - 10);

// A value and a card in one number, so that one comparison also prefers the lower card.
template <typename Value>
constexpr Value ranked(Value value, int card) {
  return value * 64 + (63 - card);
}

// The card that makes `sign` times the pile's value greatest, ranked. Within one symbol the result
// moves one way with the number, so only the lowest or the highest card can be best.
template <typename Value>
Value best_card(CardSet cards, Value value, bool empty, int sign) {
  const Value start = value * sign;
  Value best = ranked<Value>(-kHuge<Value>, 0);
  const auto consider = [&](Symbol symbol, Value base, Value slope) {
    const int first = static_cast<int>(symbol) * kNumbers;
    const auto numbers = static_cast<std::uint32_t>(cards >> first) & ((1U << kNumbers) - 1);
    const int lowest = std::countr_zero(numbers | 1U << kNumbers);
    const int highest = 31 - std::countl_zero(numbers | 1U);
    const int place = slope > 0 ? highest : lowest;
    const Value rank = ranked<Value>(base + slope * (place - 1), first + place);
    best = std::max(best, numbers != 0 ? rank : best);
  };
  consider(Symbol::kPlus, start, sign);
  consider(Symbol::kMinus, start, empty ? sign : -sign);
  consider(Symbol::kTimes, 0, empty ? sign : start);
  const Value swap = ranked<Value>(empty ? sign : start, kSwapCard);
  return std::max(best, (cards & only(kSwapCard)) != 0 ? swap : best);
}

template <typename Value>
Move choose(const SeatView& view) {
  const auto own = static_cast<Value>(view.piles[view.seat].value);
  Value strongest = -kHuge<Value>;
  Value second = -kHuge<Value>;
  for (std::size_t seat = 0; seat < view.seats; ++seat) {
    const Value value =
        seat == view.seat ? -kHuge<Value> : static_cast<Value>(view.piles[seat].value);
    second = std::max(second, std::min(strongest, value));
    strongest = std::max(strongest, value);
  }

  Move best = kDraw;
  Value best_lead = own - strongest - 1;  // One less, so that a lay wins a tie with drawing.
  for (std::size_t seat = 0; seat < view.seats; ++seat) {
    const CardSet cards = view.playable_on(seat);
    const bool mine = seat == view.seat;
    const auto value = static_cast<Value>(view.piles[seat].value);
    const Value rank = best_card(cards, value, view.piles[seat].top == kNoCard, mine ? 1 : -1);
    const Value result = rank >> 6;
    const Value others = value == strongest ? second : strongest;
    const Value lead = mine ? result - strongest : own - std::max<Value>(others, -result);
    const bool better = cards != 0 && lead > best_lead;
    best = better ? lay(static_cast<Card>(63 - (rank & 63)), seat) : best;
    best_lead = better ? lead : best_lead;
  }
  return best;
}

}  // namespace

Move greedy_move(const SeatView& view) {
  constexpr Score kSmall = Score{1} << 48;
  Score bits = 0;
  for (const Pile& pile : view.piles) bits |= pile.value + kSmall;
  return bits >= 0 && bits < 2 * kSmall ? choose<std::int64_t>(view) : choose<Score>(view);
}

}  // namespace playproof::calc
