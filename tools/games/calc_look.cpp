#include "tools/games/calc_look.hpp"

#include "engine/calc/view.hpp"
#include "engine/core/cat.hpp"
#include "libverify/record/text.hpp"
#include "tools/games/timeline.hpp"
#include "tools/system/terminal.hpp"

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

calc::Pile CalcLook::pile_of(const Table& table, std::size_t seat) {
  const Zone& pile = zone_named(table.seats.at(seat), "pile");
  return {pile.value.value_or(0), pile.cards.empty() ? calc::kNoCard : pile.cards.back()};
}

std::string CalcLook::card(Card number) const {
  constexpr std::array<std::string_view, 4> kSymbols{"+", "−", "×", "§"};
  const int value = calc::number_of(number);
  return cat(kSymbols.at(static_cast<std::size_t>(calc::symbol_of(number))),
             value < 0 ? "−1" : cat(value));
}

std::string CalcLook::describe(Played played) const {
  if (played.move == calc::kDraw) return cat(name(played.seat), " drew a card");
  const std::size_t target = calc::target_of(played.move);
  const Card laid = calc::card_laid(played.move);
  const std::string what = cat(name(played.seat), " laid ", card(laid), " on ");
  if (target == played.seat) return what + "their own pile";
  if (target >= header().seats.size()) return cat(what, "pile ", target + 1);
  // The original program does not always swap.
  const bool swaps = laid == calc::kSwapCard && rules().name == "calc-1";
  return cat(what, name(target), "'s pile", swaps ? " and they swapped hands" : "");
}

std::vector<std::string> CalcLook::table_lines(const Table& table) const {
  const Zone& deck = zone_named(table.shared, "deck");
  std::vector<std::string> lines{cat("Deck: ", counted(deck.hidden + deck.cards.size(), "card"),
                                     ". Turn order: ", fact(table, "order"), '.')};
  std::size_t name_width = 0;
  for (const Seat& seat : header().seats) name_width = std::max(name_width, width_of(seat.name));
  std::vector<std::string> hands;
  for (std::size_t seat = 0; seat < table.seats.size(); ++seat) {
    const Zone& hand = zone_named(table.seats[seat], "hand");
    const std::vector<Card>& laid = zone_named(table.seats[seat], "pile").cards;
    const calc::Pile pile = pile_of(table, seat);
    lines.push_back(cat("  ", seat + 1, ' ', fit(name(seat), name_width),
                        align_right(cat(hand.hidden + hand.cards.size()), 4), " in hand  pile ",
                        laid.empty() ? "empty" : cat(cards(laid), " = ", pile.value),
                        pile.guarded() ? "  (protected by its 7)" : ""));
    if (!hand.cards.empty()) hands.push_back(cat("Hand of ", name(seat), ": ", cards(hand.cards)));
  }
  lines.insert(lines.end(), hands.begin(), hands.end());
  return lines;
}

std::vector<std::string> CalcLook::working(Timeline& game) const {
  const Table last = game.after(game.moves().size(), Table::kOnlooker).table;
  std::vector<std::string> lines;
  for (std::size_t seat = 0; seat < last.seats.size(); ++seat) {
    calc::Pile pile;
    std::vector<std::string> steps;
    for (const Card laid : zone_named(last.seats[seat], "pile").cards) {
      pile = pile.with(laid);
      steps.push_back(cat(card(laid), " → ", pile.value));
    }
    const bool bonus = fact(last, "bonus") == cat(seat + 1);
    lines.push_back(cat(name(seat), ": ", steps.empty() ? "an empty pile is 0" : join(steps, ", "),
                        bonus ? cat(", and ", calc::kBonus, " for the fewest cards makes ",
                                    pile.value + calc::kBonus)
                              : ""));
  }
  return lines;
}

std::string CalcLook::hint(const View& view) const {
  std::vector<std::vector<Card>> by_pile(header().seats.size());
  for (const Move move : legal_moves(view)) {
    if (move != calc::kDraw) by_pile[calc::target_of(move)].push_back(calc::card_laid(move));
  }
  std::string text = "Type draw, or CARD@SEAT as in x5@2. You may lay:";
  for (std::size_t seat = 0; seat < by_pile.size(); ++seat) {
    text += cat("\n  @", seat + 1, ' ', by_pile[seat].empty() ? "nothing" : cards(by_pile[seat]));
  }
  return text;
}

Move CalcLook::parse_move(std::string_view typed) const {
  if (lower_ascii(typed) == "draw" || lower_ascii(typed) == "d") return calc::kDraw;
  const std::string spelled = file_spelling(typed);
  if (const auto move = rules().moves.find(spelled)) return *move;
  const std::size_t at = spelled.find('@');
  const std::string card_name = spelled.substr(0, at);
  if (rules().cards.find(card_name)) {
    throw std::invalid_argument(cat(card_name, " needs a seat from 1 to ", header().seats.size(),
                                    ", as in ", card_name, "@2"));
  }
  throw std::invalid_argument(
      at == std::string::npos
          ? cat(in_quotes(typed), " is not a move: type draw, or CARD@SEAT as in x5@2")
          : cat(in_quotes(card_name), " is not a card: a card is +, - or x with -1 to 9, or S1"));
}

std::unique_ptr<View> CalcLook::view_of(const Table& table, std::size_t seat) const {
  auto view = std::make_unique<calc::SeatView>();
  view->seat = seat;
  view->seats = header().seats.size();
  for (std::size_t other = 0; other < view->seats; ++other)
    view->piles[other] = pile_of(table, other);
  for (const Card held : zone_named(table.seats.at(seat), "hand").cards)
    view->hand |= calc::only(held);
  return view;
}

}  // namespace playproof
