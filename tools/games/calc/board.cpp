#include "tools/games/calc/board.hpp"

#include <algorithm>
#include <array>

#include "common/cat.hpp"
#include "engine/calc/view.hpp"
#include "tools/games/calc/look.hpp"
#include "tools/kit/view/columns.hpp"
#include "tools/terminal/board.hpp"
#include "tools/terminal/console.hpp"
#include "tools/terminal/widgets.hpp"

namespace playproof {
namespace {

constexpr std::size_t kFirstPileRow = 2;
constexpr std::size_t kRecentRow = 10;
constexpr std::size_t kHandRow = 16;

// Copies of a card are shown once, so that no hand takes more than a row for each symbol.
struct Held {
  Card card;
  std::size_t copies;
};

std::vector<Held> held_in(const Table& table, std::size_t seat) {
  std::vector<Held> held;
  for (const Card card : zone_named(table.seats.at(seat), "hand").cards) {
    if (held.empty() || held.back().card != card) held.push_back({card, 0});
    ++held.back().copies;
  }
  return held;
}

// The first card of the next symbol that is held, or of the one before.
std::size_t in_next_row(const std::vector<Held>& held, std::size_t from, bool down) {
  const auto symbol = [&](std::size_t place) { return calc::symbol_of(held[place].card); };
  std::size_t place = from;
  do {
    place = step_round(place, down, held.size());
  } while (place != from && symbol(place) == symbol(from));
  while (place > 0 && symbol(place - 1) == symbol(place)) --place;
  return place;
}

class CalcBoard final : public Board {
 public:
  using Board::Board;

  void draw(const Scene& scene) override { draw_table(scene, nullptr); }

  std::optional<Move> choose(const Scene& scene, const View& view) override {
    Choice choice{held_in(scene.table, scene.viewer), legal_moves(view)};
    while (choice.place + 1 < choice.held.size() && choice.targets().empty()) ++choice.place;
    std::string problem = scene.warning;
    for (;;) {
      const Key key = as_command(screen().ask([&] { draw_choice(scene, choice, problem); }));
      problem.clear();
      if (is_quit(key)) return std::nullopt;
      if (key == 'd') return calc::kDraw;
      if (key == '?') show_rules();
      if (choice.held.empty()) continue;
      if (key == keys::kEnter && choice.target) return calc::lay(choice.card(), *choice.target);
      if (key >= '1' && key <= '4') {
        const Move move = calc::lay(choice.card(), key - '1');
        if (choice.allows(move)) return move;
        problem = say(view.why_illegal(move)) + '.';
      } else if (key == keys::kEnter && choice.targets().empty()) {
        problem = say("{card} fits on no pile. Choose another, or draw with D.",
                      look().card(choice.card()));
      } else {
        choice.steer(key, scene.viewer);
      }
    }
  }

 private:
  // A card under the cursor, and after Enter a pile too.
  struct Choice {
    std::vector<Held> held;
    std::vector<Move> legal;
    std::size_t place = 0;
    std::optional<std::size_t> target;

    Card card() const { return held.at(place).card; }
    bool allows(Move move) const { return std::ranges::binary_search(legal, move); }
    std::vector<std::size_t> targets() const { return targets_of(card()); }

    std::vector<std::size_t> targets_of(Card laid) const {
      std::vector<std::size_t> seats;
      for (std::size_t seat = 0; seat < calc::kSeats; ++seat) {
        if (allows(calc::lay(laid, seat))) seats.push_back(seat);
      }
      return seats;
    }

    void steer(Key key, std::size_t own_seat) {
      const bool sideways = key == keys::kLeft || key == keys::kRight;
      const bool arrow = sideways || key == keys::kUp || key == keys::kDown;
      const bool forward = key == keys::kRight || key == keys::kDown;
      const std::vector<std::size_t> seats = targets();
      if (key == keys::kEnter) {
        target = allows(calc::lay(card(), own_seat)) ? own_seat : seats.front();
      } else if (key == keys::kEscape || key == keys::kBackspace) {
        target.reset();
      } else if (arrow && target) {
        target = seats[step_round(std::ranges::find(seats, *target) - seats.begin(), forward,
                                  seats.size())];
      } else if (arrow) {
        place =
            sideways ? step_round(place, forward, held.size()) : in_next_row(held, place, forward);
      }
    }
  };

  std::string text_of(const Held& held) const {
    return look().card(held.card) + (held.copies > 1 ? cat('(', held.copies, ')') : "");
  }

  void draw_choice(const Scene& scene, const Choice& choice, const std::string& problem) {
    draw_table(scene, choice.held.empty() ? nullptr : &choice);
    if (!problem.empty()) {
      screen().put_status(problem, Style::kBad);
    } else if (choice.target) {
      screen().put_status(
          say("Lay {card} on pile {number}?", look().card(choice.card()), *choice.target + 1));
    } else {
      const bool stuck = !choice.held.empty() && choice.targets().empty();
      const Message remark =
          stuck ? msg("{card} fits on no pile.", look().card(choice.card())) : Message();
      screen().put_status(
          say(list_of({msg("Your turn, {name}.", look().name(scene.viewer)), remark}, " ")));
    }
    if (choice.target) {
      screen().put_keys({msg("↑↓ pile"), msg("Enter lay it"), msg("Esc cancel")});
    } else {
      screen().put_keys({msg("Arrows card"), msg("Enter or 1-4 lay it"), msg("D draw"),
                         msg("? rules"), quit_key()});
    }
  }

  void draw_table(const Scene& scene, const Choice* choice) {
    const Zone& deck = zone_named(scene.table.shared, "deck");
    screen().put_title(title(), cat(say("Turn order {order}", fact(scene.table, "order")), "    ",
                                    say("Deck {number}", deck.hidden + deck.cards.size())));
    for (std::size_t seat = 0; seat < scene.table.seats.size(); ++seat)
      draw_pile(scene, seat, choice);

    const bool all_hands = scene.viewer == Table::kAllSeeing;
    const std::size_t shown = std::min<std::size_t>(scene.recent.size(), all_hands ? 1 : 4);
    screen().put_rule(kRecentRow, say("Just played"));
    for (std::size_t i = 0; i < shown; ++i) {
      screen().put(kRecentRow + 1 + i, 2, scene.recent[scene.recent.size() - shown + i]);
    }
    if (all_hands) {
      draw_every_hand(scene.table);
    } else if (scene.viewer == Table::kOnlooker) {
      screen().put_rule(kHandRow, say("The hands are hidden"));
    } else {
      draw_hand(scene, choice);
    }
  }

  void draw_pile(const Scene& scene, std::size_t seat, const Choice* choice) {
    const std::size_t row = kFirstPileRow + 2 * seat;
    const Zone& hand = zone_named(scene.table.seats[seat], "hand");
    const calc::Pile pile = calc::pile_of(scene.table, seat);
    const bool to_move = scene.turn == seat;
    const std::string held =
        say("{number} in hand", align_right(cat(hand.hidden + hand.cards.size()), 4));
    std::size_t end = screen().put(
        row, 0, cat(to_move ? "> " : "  ", seat + 1, ' ', fit(look().name(seat), 18), held),
        to_move ? Style::kNotice : Style::kPlain);
    end =
        screen().put(row, std::max<std::size_t>(end + 1, 37), cat("= ", pile.value), Style::kBold);
    if (pile.guarded()) screen().put(row, end + 2, say("7 protects it"), Style::kNotice);

    std::string preview;
    Style style = Style::kGood;
    if (choice != nullptr && choice->allows(calc::lay(choice->card(), seat))) {
      preview = static_cast<const CalcLook&>(look()).preview(scene.table, scene.viewer,
                                                             choice->card(), seat);
      if (choice->target == seat) {
        preview = cat('[', preview, ']');
        style = Style::kSelected;
      }
    }
    const std::size_t room = screen().columns() - 7 - std::max<std::size_t>(width_of(preview), 20);
    std::vector<Card> laid = zone_named(scene.table.seats[seat], "pile").cards;
    std::string cards = laid.empty() ? say("(empty)") : look().cards(laid);
    while (width_of(cards) > room) {
      laid.erase(laid.begin());
      cards = cat("… ", look().cards(laid));
    }
    screen().put(row + 1, 4, cards);
    screen().put(row + 1, room + 6, preview, style);
  }

  void draw_hand(const Scene& scene, const Choice* choice) {
    const std::size_t size = zone_named(scene.table.seats[scene.viewer], "hand").cards.size();
    screen().put_rule(kHandRow,
                      say(plural("Your hand: {count} card", "Your hand: {count} cards", size)));
    std::array<std::size_t, 4> columns{1, 1, 1, 1};
    for (const Held& held : held_in(scene.table, scene.viewer)) {
      const auto symbol = static_cast<std::size_t>(calc::symbol_of(held.card));
      const bool selected = choice != nullptr && choice->card() == held.card;
      const bool stuck = choice != nullptr && choice->targets_of(held.card).empty();
      columns.at(symbol) =
          screen().put(kHandRow + 1 + symbol, columns.at(symbol),
                       cat(selected ? '[' : ' ', text_of(held), selected ? ']' : ' '),
                       selected ? Style::kSelected
                       : stuck  ? Style::kDim
                                : Style::kBold);
    }
  }

  void draw_every_hand(const Table& table) {
    std::size_t row = kRecentRow + 2;
    screen().put_rule(row++, say("Hands"));
    for (std::size_t seat = 0; seat < table.seats.size(); ++seat) {
      screen().put(row, 2, cat(seat + 1), Style::kBold);
      const std::string cards =
          join(held_in(table, seat), " ", [&](const Held& held) { return text_of(held); });
      for (const std::string& line : wrap(cards, screen().columns() - 5))
        screen().put(row++, 4, line);
    }
  }
};

}  // namespace

std::unique_ptr<Board> make_calc_board(Screen& screen, const Look& look) {
  return std::make_unique<CalcBoard>(screen, look);
}

}  // namespace playproof
