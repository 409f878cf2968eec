#include "engine/calc/view.hpp"

#include <bit>

#include "common/message.hpp"
#include "engine/calc/calc.hpp"
#include "engine/core/table.hpp"

namespace playproof::calc {
namespace {

Card checked(Card card) {
  if (card >= kKinds)
    throw WithMessage<std::out_of_range>(msg("the table holds a card that Calc does not have"));
  return card;
}

void require_possible(bool holds) {
  if (!holds) throw WithMessage<std::out_of_range>(msg("no game of Calc has this table"));
}

std::array<std::uint8_t, kSeats> order_of(const Table& table) {
  const std::string& seats = table.facts.at("order");  // Such as "4 2 1 3".
  require_possible(seats.size() + 1 == 2 * table.seats.size());
  std::array<std::uint8_t, kSeats> order{};
  for (std::size_t seat = 0; seat < table.seats.size(); ++seat) {
    const std::size_t at = seats.find(static_cast<char>('1' + seat));
    require_possible(at != std::string::npos && at % 2 == 0);
    order[at / 2] = static_cast<std::uint8_t>(seat);
  }
  return order;
}

}  // namespace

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
        number_of(top) == 7 ? Accepts{0, matching} : Accepts{matching | kOnes, matching | kOnes};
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

Move random_move(const SeatView& view, Random& random) {
  std::array<std::size_t, kSeats + 1> before{1};  // How many moves come before each pile's.
  for (std::size_t target = 0; target < view.seats; ++target)
    before[target + 1] = before[target] + std::popcount(view.playable_on(target));
  const std::size_t chosen = random.below(before[view.seats]);
  if (chosen == 0) return kDraw;
  std::size_t target = 0;
  for (std::size_t next = 1; next < view.seats; ++next) target += chosen >= before[next] ? 1 : 0;
  CardSet cards = view.playable_on(target);
  for (std::size_t skipped = before[target]; skipped < chosen; ++skipped) cards &= cards - 1;
  return lay(static_cast<Card>(std::countr_zero(cards)), target);
}

Wording SeatView::why_illegal(Move move) const {
  const std::size_t target = target_of(move);
  if (target >= seats)
    return msg("there is no seat {seat}; seats are 1 to {last}", target + 1, seats);
  const std::string card = card_name(card_laid(move));
  if ((hand & only(card_laid(move))) == 0) return msg("{card} is not in the hand", card);
  const Pile& pile = piles[target];
  const std::string top = card_name(pile.top);
  if (pile.guarded() && target != seat) {
    return msg("a 7 protects pile {seat}, so only its owner may lay on it", target + 1);
  }
  if (pile.guarded() && !ones_beat_own_seven) {
    return msg(
        "{card} cannot go on {top}: a 7 takes only another 7 or the same symbol, and a 1 is not "
        "wild there",
        card, top);
  }
  if (pile.top == kSwapCard) return msg("{card} cannot go on S1: only a 1 goes on top of it", card);
  return msg("{card} cannot go on {top}: it needs the same number, the same symbol, or a 1", card,
             top);
}

Pile pile_of(const Table& table, std::size_t seat) {
  const Zone& pile = zone_named(table.seats.at(seat), "pile");
  return {pile.value.value_or(0), pile.cards.empty() ? kNoCard : checked(pile.cards.back())};
}

std::unique_ptr<View> view_of(const Table& table, std::size_t seat) {
  if (table.seats.size() < 2 || table.seats.size() > kSeats) {
    throw WithMessage<std::out_of_range>(msg("a table of Calc has 2 to 4 seats"));
  }
  auto view = std::make_unique<SeatView>();
  view->seat = seat;
  view->seats = table.seats.size();
  std::size_t in_hands_and_piles = 0;
  for (std::size_t other = 0; other < view->seats; ++other) {
    view->piles[other] = pile_of(table, other);
    const Zone& hand = zone_named(table.seats[other], "hand");
    const Zone& pile = zone_named(table.seats[other], "pile");
    const std::size_t size = hand.cards.size() + std::min(hand.hidden, kPackSize);
    in_hands_and_piles += size + pile.cards.size();
    require_possible(in_hands_and_piles <= kPackSize);
    view->hand_sizes[other] = static_cast<std::uint8_t>(size);
    for (const Card card : pile.cards) ++view->laid[checked(card)];
  }
  for (const Card card : zone_named(table.seats.at(seat), "hand").cards) {
    view->hand |= only(checked(card));
    ++view->held[card];
  }
  require_possible(zone_named(table.seats[seat], "hand").hidden == 0);
  for (Card card = 0; card < kKinds; ++card)
    require_possible(view->held[card] + view->laid[card] <= copies_in_pack(card));
  // A search multiplies on from these values, and only true ones cannot overflow.
  for (std::size_t other = 0; other < view->seats; ++other) {
    Pile pile;
    for (const Card card : zone_named(table.seats[other], "pile").cards) pile = pile.with(card);
    require_possible(pile.value == view->piles[other].value);
  }
  view->order = order_of(table);
  return view;
}

}  // namespace playproof::calc
