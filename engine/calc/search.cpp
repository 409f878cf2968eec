#include "engine/calc/search.hpp"

#include <algorithm>
#include <bit>

#include "engine/core/table.hpp"

namespace playproof::calc {
namespace {

constexpr CardSet kSevens = only(make_card(Symbol::kPlus, 7)) | only(make_card(Symbol::kMinus, 7)) |
                            only(make_card(Symbol::kTimes, 7));

Move greedy_with_sevens(SeatView& view) {
  const CardSet hand = std::exchange(view.hand, view.hand & kSevens);
  const Move move = greedy_move(view);
  view.hand = hand;
  return move;
}

// Gathers cards behind a 7 while the end is far, and then builds without giving up a safe lead.
// Of the hands it reads only the sizes.
Move planned_move(Position& position) {
  constexpr std::size_t kNearTheEnd = 4;
  SeatView& view = position.view;
  const Pile& own = view.piles[view.seat];
  bool is_early = true;
  bool leads = true;
  for (std::size_t rival = 0; rival < view.seats; ++rival) {
    if (rival == view.seat) continue;
    is_early = is_early && position.hands[rival].size > kNearTheEnd;
    leads = leads && own.value > view.piles[rival].value;
  }
  const Move move = is_early ? greedy_with_sevens(view) : greedy_move(view);
  const bool is_on_own_pile = move != kDraw && target_of(move) == view.seat;
  if (is_early) return is_on_own_pile ? move : kDraw;
  const bool uncovers = is_on_own_pile && own.guarded() && number_of(card_laid(move)) != 7;
  return leads && uncovers ? greedy_with_sevens(view) : move;
}

}  // namespace

Position imagine(const SeatView& view, Random& random) {
  Position position{view};
  for (Card card = 0; card < kKinds; ++card) {
    for (int copy = 0; copy < view.held[card]; ++copy) position.hands[view.seat].add(card);
    position.dealt += view.held[card] + view.laid[card];
  }
  const std::span unseen = std::span(position.deck).subspan(position.dealt);
  auto next = unseen.begin();
  for (Card card = 0; card < kKinds; ++card)
    next = std::fill_n(next, copies_in_pack(card) - view.held[card] - view.laid[card], card);
  fisher_yates(unseen, random);
  for (std::size_t seat = 0; seat < view.seats; ++seat) {
    while (position.hands[seat].size < view.hand_sizes[seat]) position.deal_to(seat);
  }
  position.give_turn(std::ranges::find(view.order, view.seat) - view.order.begin());
  // Only a table from a dishonest referee can have no deck left.
  position.over = position.dealt == kPackSize;
  return position;
}

Playout play_out(Position position, Move first) {
  const std::size_t seat = position.view.seat;
  std::size_t moves = 0;
  for (Move move = first; !position.over; ++moves) {
    position.make(move);
    if (position.over) continue;
    move = position.view.seat == seat ? planned_move(position) : greedy_move(position.view);
  }
  return {position.winner() == seat, moves};
}

// Each round plays every remaining move on the same deals, and drops the worse half.
Move best_of(const SeatView& view, Random& random, std::size_t budget) {
  constexpr std::size_t kHeadStart = 3;  // So that noise alone seldom overrules the plan.
  constexpr std::size_t kSetUpCost = 4;
  struct Candidate {
    Move move;
    std::size_t wins;
  };
  Position seen{view};
  for (std::size_t seat = 0; seat < view.seats; ++seat)
    seen.hands[seat].size = view.hand_sizes[seat];
  const Move planned = planned_move(seen);
  std::vector<Candidate> left{{planned, kHeadStart}};
  for (const Move move : legal_moves(view)) {
    if (move != planned) left.push_back({move, 0});
  }
  const auto rounds = static_cast<std::size_t>(std::bit_width(left.size() - 1));
  while (left.size() > 1) {
    for (std::size_t spent = 0; spent < budget / rounds; spent += kSetUpCost) {
      const Position position = imagine(view, random);
      for (Candidate& candidate : left) {
        const Playout playout = play_out(position, candidate.move);
        candidate.wins += playout.won ? 1 : 0;
        spent += kSetUpCost + playout.moves;
      }
    }
    std::ranges::stable_sort(left, std::greater(), &Candidate::wins);
    left.resize((left.size() + 1) / 2);
  }
  return left.front().move;
}

}  // namespace playproof::calc
