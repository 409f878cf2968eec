#include "tools/games/calc/look.hpp"

#include <algorithm>
#include <array>

#include <utility>
#include "common/cat.hpp"
#include "common/text.hpp"
#include "engine/calc/view.hpp"
#include "tools/kit/view/columns.hpp"

namespace playproof {
namespace {

// The signs as the screen shows them and as keyboards offer them, in the spelling of files.
std::string file_spelling(std::string_view typed) {
  std::string spelled;
  while (!typed.empty()) {
    char32_t letter = take_code_point(typed);
    if (letter >= 0xFF01 && letter <= 0xFF5E) letter -= 0xFF01 - '!';
    if (letter == U'×' || letter == '*' || letter == 'X') letter = 'x';
    if (letter == U'−' || letter == U'–') letter = '-';
    if (letter == U'§' || letter == 's') letter = 'S';
    if (letter != ' ') append_utf8(spelled, letter);
  }
  return spelled;
}

}  // namespace

std::string CalcLook::card(Card number) const {
  constexpr std::array<std::string_view, 4> kSymbols{"+", "−", "×", "§"};
  const int value = calc::number_of(number);
  return cat(kSymbols.at(static_cast<std::size_t>(calc::symbol_of(number))),
             value < 0 ? "−1" : cat(value));
}

bool CalcLook::is_red(Card number) const {
  return calc::symbol_of(number) == calc::Symbol::kTimes;
}

std::string CalcLook::describe(Played played) const {
  const std::string& who = name(played.seat);
  if (played.move == calc::kDraw) return voice().say("{name} drew a card", who);
  const std::size_t target = calc::target_of(played.move);
  const Card laid = calc::card_laid(played.move);
  if (target == played.seat)
    return voice().say("{name} laid {card} on their own pile", who, card(laid));
  if (target >= header().seats.size())
    return voice().say("{name} laid {card} on pile {number}", who, card(laid), target + 1);
  // The original program does not always swap.
  if (laid == calc::kSwapCard && rules().name == "calc-1") {
    return voice().say("{name} laid {card} on {rival}'s pile and they swapped hands", who,
                       card(laid), name(target));
  }
  return voice().say("{name} laid {card} on {rival}'s pile", who, card(laid), name(target));
}

std::vector<std::string> CalcLook::table_lines(const Table& table) const {
  const Zone& deck = zone_named(table.shared, "deck");
  std::vector<std::string> lines{voice().say(plural(
      "Deck: {count} card. Turn order: {order}.", "Deck: {count} cards. Turn order: {order}.",
      deck.hidden + deck.cards.size(), fact(table, "order")))};
  std::size_t name_width = 0;
  for (const Seat& seat : header().seats) name_width = std::max(name_width, width_of(seat.name));
  std::vector<std::string> hands;
  for (std::size_t seat = 0; seat < table.seats.size(); ++seat) {
    const Zone& hand = zone_named(table.seats[seat], "hand");
    const std::vector<Card>& laid = zone_named(table.seats[seat], "pile").cards;
    const calc::Pile pile = calc::pile_of(table, seat);
    const Message columns = list_of(
        {msg("{number} in hand", align_right(cat(hand.hidden + hand.cards.size()), 4)),
         laid.empty() ? msg("pile empty") : msg("pile {cards} = {value}", cards(laid), pile.value),
         pile.guarded() ? msg("(protected by its 7)") : Message()},
        "  ");
    lines.push_back(cat("  ", seat + 1, ' ', fit(name(seat), name_width), voice().say(columns)));
    if (!hand.cards.empty())
      hands.push_back(voice().say("Hand of {name}: {cards}", name(seat), cards(hand.cards)));
  }
  lines.insert(lines.end(), hands.begin(), hands.end());
  return lines;
}

std::vector<std::string> CalcLook::working(std::size_t moves, const TableAfter& table_after) const {
  const Table last = table_after(moves);
  std::vector<std::string> lines;
  for (std::size_t seat = 0; seat < last.seats.size(); ++seat) {
    calc::Pile pile;
    std::vector<std::string> steps;
    for (const Card laid : zone_named(last.seats[seat], "pile").cards) {
      pile = pile.with(laid);
      steps.push_back(cat(card(laid), " → ", pile.value));
    }
    Message sum = steps.empty() ? msg("an empty pile is 0") : verbatim(join(steps, ", "));
    if (fact(last, "bonus") == cat(seat + 1)) {
      sum = msg("{steps}, and {bonus} for the fewest cards makes {total}", sum, calc::kBonus,
                pile.value + calc::kBonus);
    }
    lines.push_back(cat(name(seat), ": ", voice().say(sum)));
  }
  if (fact(last, "bonus").empty()) return lines;
  const auto is_tied_at_top = [&](const auto& merit) {
    std::vector<Score> merits;
    merits.reserve(last.seats.size());
    for (std::size_t seat = 0; seat < last.seats.size(); ++seat) merits.push_back(merit(seat));
    return std::ranges::count(merits, *std::ranges::max_element(merits)) > 1;
  };
  if (is_tied_at_top([&](std::size_t seat) {
        const Zone& hand = zone_named(last.seats[seat], "hand");
        return -static_cast<Score>(hand.hidden + hand.cards.size());
      }))
    lines.push_back(
        voice().say("A tie for the fewest cards goes to the seat that comes first in turn order."));
  if (is_tied_at_top([&](std::size_t seat) {
        return calc::pile_of(last, seat).value +
               (fact(last, "bonus") == cat(seat + 1) ? calc::kBonus : 0);
      }))
    lines.push_back(
        voice().say("A tie for the win goes to the seat that comes first in turn order."));
  return lines;
}

std::string CalcLook::hint(const View& view) const {
  std::vector<std::vector<Card>> by_pile(header().seats.size());
  for (const Move move : legal_moves(view)) {
    if (move != calc::kDraw) by_pile[calc::target_of(move)].push_back(calc::card_laid(move));
  }
  std::string text = voice().say("Type draw, or CARD@SEAT as in x5@2. You may lay:");
  for (std::size_t seat = 0; seat < by_pile.size(); ++seat) {
    text += cat("\n  @", seat + 1, ' ',
                by_pile[seat].empty() ? voice().say("nothing") : cards(by_pile[seat]));
  }
  return text;
}

Picture CalcLook::picture(const Table& table, std::span<const Played> recent) const {
  using Kind = Picture::Row::Kind;
  const Zone& deck = zone_named(table.shared, "deck");
  Picture picture{voice().say("Deck: {cards} · Seats take turns {order}",
                              deck.hidden + deck.cards.size(),
                              join(split(fact(table, "order"), ' '), " → "))};
  for (std::size_t seat = 0; seat < table.seats.size(); ++seat) {
    const Zone& hand = zone_named(table.seats[seat], "hand");
    const auto is_laid_here = [&](Played played) {
      return played.move != calc::kDraw && calc::target_of(played.move) == seat;
    };
    Message remark = msg("{number} in hand", hand.hidden + hand.cards.size());
    if (fact(table, "bonus") == cat(seat + 1)) {
      remark = msg("+{bonus} for the fewest cards", calc::kBonus);
    } else if (calc::pile_of(table, seat).guarded()) {
      remark = list_of({msg("7 protects it"), remark}, " · ");
    }
    const auto fresh = static_cast<std::size_t>(std::ranges::count_if(recent, is_laid_here));
    picture.places.push_back(
        {.seat = seat,
         .remark = voice().say(remark),
         .rows = {{Kind::kLaid, {}, zone_named(table.seats[seat], "pile").cards, 0, fresh},
                  {Kind::kHand, {}, hand.cards, hand.hidden}}});
  }
  return picture;
}

void CalcLook::take_back(Table& table, Played last) const {
  const auto zone = [](std::vector<Zone>& zones, std::string_view zone_name) -> Zone& {
    return zones.at(static_cast<std::size_t>(&zone_named(zones, zone_name) - zones.data()));
  };
  for (std::vector<Zone>& zones : table.seats) {
    Zone& hand = zone(zones, "hand");
    hand.hidden += std::exchange(hand.cards, {}).size();
  }
  std::size_t& held = zone(table.seats.at(last.seat), "hand").hidden;
  if (last.move == calc::kDraw) {
    held -= std::min<std::size_t>(held, 1);
    ++zone(table.shared, "deck").hidden;
    return;
  }
  std::vector<Zone>& target = table.seats.at(calc::target_of(last.move));
  if (calc::card_laid(last.move) == calc::kSwapCard) std::swap(held, zone(target, "hand").hidden);
  ++held;
  Zone& laid = zone(target, "pile");
  if (laid.cards.empty()) return;
  laid.cards.pop_back();
  calc::Pile pile;
  for (const Card each : laid.cards) {
    // Only a lying referee would show a pile that overflows.
    if (pile.value > Score{1} << 120 || pile.value < -(Score{1} << 120)) return;
    pile = pile.with(each);
  }
  laid.value = pile.value;
}

std::string CalcLook::preview(const Table& table, std::size_t seat, Card laid,
                              std::size_t target) const {
  const Score value = calc::pile_of(table, target).with(laid).value;
  return laid == calc::kSwapCard && target != seat
             ? voice().say("{card} here → {value}, swap hands", card(laid), value)
             : voice().say("{card} here → {value}", card(laid), value);
}

std::vector<MoveOffer> CalcLook::offers(const Table& table, std::size_t seat,
                                        const View& view) const {
  const std::vector<Move> legal = legal_moves(view);
  std::vector<MoveOffer> offers{{calc::kDraw, voice().say("Draw a card"), 'd'}};
  for (const Card held : zone_named(table.seats.at(seat), "hand").cards) {
    if (offers.back().card == held) continue;
    for (std::size_t target = 0; target < table.seats.size(); ++target) {
      const Move move = calc::lay(held, target);
      const bool allowed = std::ranges::binary_search(legal, move);
      offers.push_back({move, allowed ? preview(table, seat, held, target) : "",
                        static_cast<char>('1' + target), held, target,
                        allowed ? "" : voice().say("Not there: {rule}.", view.why_illegal(move))});
    }
  }
  return offers;
}

Move CalcLook::parse_move(std::string_view typed) const {
  if (lower_ascii(typed) == "draw" || lower_ascii(typed) == "d") return calc::kDraw;
  const std::string spelled = file_spelling(typed);
  if (const auto move = rules().moves.find(spelled)) return *move;
  const std::size_t at = spelled.find('@');
  const std::string card_name = spelled.substr(0, at);
  if (rules().cards.find(card_name)) {
    throw Mistake(msg("{card} needs a seat from 1 to {seats}, as in {card}@2", card_name,
                      header().seats.size()));
  }
  if (at == std::string::npos) {
    throw Mistake(
        msg("{typed} is not a move: type draw, or CARD@SEAT as in x5@2", in_quotes(typed)));
  }
  throw Mistake(
      msg("{typed} is not a card: a card is +, - or x with -1 to 9, or S1", in_quotes(card_name)));
}

}  // namespace playproof
