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

constexpr int kAnyOfASymbol = (1 << kNumbers) - 1;
constexpr int kNoRank = ranked(-kNumbers, 0);

// For each set of one symbol's cards, its lowest number negated and its highest, both ranked.
constexpr auto kEnds = [] {
  std::array<std::array<std::int16_t, kAnyOfASymbol + 1>, 2> ends{};
  ends[0][0] = ends[1][0] = kNoRank;
  for (unsigned numbers = 1; numbers <= kAnyOfASymbol; ++numbers) {
    const int lowest = std::countr_zero(numbers);
    const int highest = 31 - std::countl_zero(numbers);
    ends[0][numbers] = static_cast<std::int16_t>(ranked(1 - lowest, lowest));
    ends[1][numbers] = static_cast<std::int16_t>(ranked(highest - 1, highest));
  }
  return ends;
}();

// The card that makes `Sign` times the pile's value greatest, ranked. Within one symbol the result
// moves one way with the number, so only the lowest or the highest card can be best.
template <typename Value, int Sign>
Value best_card(const SeatView& view, std::size_t seat) {
  const CardSet cards = view.playable_on(seat);
  const bool empty = view.piles[seat].top == kNoCard;
  const auto end_of = [&](Symbol symbol, bool highest) {
    const int first = static_cast<int>(symbol) * kNumbers;
    return kEnds[std::size_t{highest}][cards >> first & kAnyOfASymbol] - first;
  };
  const Value start = static_cast<Value>(view.piles[seat].value) * Sign;
  const int swap = (cards & only(kSwapCard)) != 0 ? ranked(empty ? Sign : 0, kSwapCard) : kNoRank;
  const int term = std::max(
      {end_of(Symbol::kPlus, Sign > 0), end_of(Symbol::kMinus, (Sign > 0) == empty), swap});
  const Value slope = empty ? Sign : start;
  const int factor = end_of(Symbol::kTimes, slope > 0);
  const Value product = std::max(slope, -slope) * (factor & ~63) + (factor & 63);
  // Arithmetic and not a branch, which the CPU would guess wrong half of the time.
  const auto unless_missing = [](Value rank, int end) {
    const Value missing = -Value{end <= kNoRank};
    return (rank & ~missing) | (-kHuge<Value> * 64 & missing);
  };
  return std::max(unless_missing(start * 64 + term, term), unless_missing(product, factor));
}

template <typename Value>
Move choose(const SeatView& view) {
  const auto value_of = [&](std::size_t seat) {
    return static_cast<Value>(view.piles[seat].value);
  };
  // A lead and a move in one number, so that one comparison also prefers the lower seat.
  const auto option = [](Value lead, Value rank, std::size_t seat) {
    return lead * 256 + (255 - lay(static_cast<Card>(63 - (rank & 63)), seat));
  };
  const auto rival = [&](std::size_t index) { return index + (index >= view.seat ? 1 : 0); };
  Value strongest = -kHuge<Value>;
  Value second = -kHuge<Value>;
  for (std::size_t index = 0; index + 1 < view.seats; ++index) {
    second = std::max(second, std::min(strongest, value_of(rival(index))));
    strongest = std::max(strongest, value_of(rival(index)));
  }

  const Value own = value_of(view.seat);
  const Value drawing = (own - strongest) * 256;  // Below any lay with the same lead.
  const Value raised = best_card<Value, 1>(view, view.seat);
  Value best = std::max(drawing, option((raised >> 6) - strongest, raised, view.seat));
  for (std::size_t index = 0; index + 1 < view.seats; ++index) {
    const std::size_t seat = rival(index);
    const Value lowered = best_card<Value, -1>(view, seat);
    const Value others = value_of(seat) == strongest ? second : strongest;
    best = std::max(best, option(own - std::max<Value>(others, -(lowered >> 6)), lowered, seat));
  }
  return best == drawing ? kDraw : static_cast<Move>(255 - (best & 255));
}

}  // namespace

Move greedy_move(const SeatView& view) {
  constexpr Score kSmall = Score{1} << 48;
  Score bits = 0;
  for (const Pile& pile : view.piles) bits |= pile.value + kSmall;
  return bits >= 0 && bits < 2 * kSmall ? choose<std::int64_t>(view) : choose<Score>(view);
}

}  // namespace playproof::calc
