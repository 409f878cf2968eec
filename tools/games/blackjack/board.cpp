#include "tools/games/blackjack/board.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>

#include "common/cat.hpp"
#include "common/text.hpp"
#include "engine/blackjack/view.hpp"
#include "tools/games/blackjack/look.hpp"
#include "tools/kit/view/columns.hpp"
#include "tools/terminal/board.hpp"
#include "tools/terminal/console.hpp"

namespace playproof {
namespace {

void draw_help(Screen& screen) {
  constexpr std::size_t kLeft = 3;
  screen.put(2, kLeft, say("Get closer to 21 than the dealer, without going over."), Style::kBold);
  screen.put(4, kLeft, say("You start with 20 chips. End with more than 20 to win."), Style::kBold);
  std::size_t row = 6;
  for (const Message& rule :
       {msg("2 to 10 count as printed, J Q K count 10, and an ace 11 or 1."),
        msg("You bet after seeing your first card and one of the dealer's."),
        msg("The dealer draws until 17. Nobody takes more than seven cards."),
        msg("A blackjack (an ace and a 10, J, Q or K) wins twice the bet."),
        msg("So does a win with five cards or more. Both go for the dealer too.")}) {
    for (const std::string& line : wrap(say(rule), screen.columns() - kLeft - 3))
      screen.put(row++, kLeft + 2, line);
  }

  screen.put(row + 1, kLeft, say("Keys"), Style::kBold);
  row += 3;
  const auto put_key = [&](std::string_view key, const std::string& meaning) {
    screen.put(row++, kLeft + 2, fit(key, 6) + meaning);
  };
  const std::string hit = say("take a card");
  const std::string stand = say("stand, go on");
  const std::size_t width = std::max(width_of(hit), width_of(stand)) + 5;
  const std::string while_betting = say("(while betting: place the bet)");
  put_key("↑ ↓", say("change the bet"));
  put_key("←", fit(hit, width) + while_betting);
  put_key("→", fit(stand, width) + while_betting);
  put_key("L", say("leave the table with your chips, between rounds"));
}

class BlackjackBoard final : public Board {
 public:
  using Board::Board;

  void introduce() override {
    const auto draw_screen = [&] {
      screen().put_title(title());
      draw_help(screen());
      screen().put_keys({msg("→ or Enter start"), msg("? the full rules")});
    };
    while (wait_for_key(draw_screen) == '?') show_rules();
  }

  void draw(const Scene& scene) override {
    const Table& table = scene.table;
    draw_round(table.shared, table.seats.at(0), fact(table, "round"));
    draw_chips(fact(table, "chips"), fact(table, "bet"));
    if (!scene.recent.empty()) screen().put(18, 2, scene.recent.back());
    if (table.previous.empty()) return;
    std::size_t row = 19;
    for (const std::string& line :
         wrap(say("Round {round}: {news}", fact(table, "last_round"), look().news(table)), 76)) {
      screen().put(row++, 2, line);
    }
  }

  void announce(const Table& after) override {
    if (after.previous.empty()) return;
    const std::int64_t gain = number_fact(after, "last_gain");
    wait_for_key([&] {
      draw_round(after.previous, after.previous, fact(after, "last_round"));
      draw_chips(fact(after, "chips"), fact(after, "last_bet"));
      screen().put(18, 2, say(BlackjackLook::verdict_on_round(after)),
                   gain > 0   ? Style::kGood
                   : gain < 0 ? Style::kBad
                              : Style::kBold);
      screen().put_keys({msg("→ go on")});
    });
  }

  std::optional<Move> choose(const Scene& scene, const View& view) override {
    if (wants_to_quit_) return std::nullopt;
    const std::vector<Move> legal = legal_moves(view);
    const bool betting = legal.back() == blackjack::kLeave;
    const int most = std::max(1, static_cast<int>(legal.size()) - 1);
    if (betting) stake_ = std::min(stake_, most);
    for (;;) {
      const Key key = as_command(screen().ask([&] { draw_choice(scene, betting); }));
      const bool sideways = key == keys::kLeft || key == keys::kRight;
      if (is_quit(key)) return std::nullopt;
      if (key == '?') show_rules();
      if (!betting) {
        if (sideways) return key == keys::kLeft ? blackjack::kHit : blackjack::kStand;
        continue;
      }
      if (sideways || key == keys::kEnter) return blackjack::bet(stake_);
      if (key == 'l') return blackjack::kLeave;
      if (key == keys::kUp) stake_ = std::min(stake_ + 1, most);
      if (key == keys::kDown) stake_ = std::max(stake_ - 1, 1);
    }
  }

 private:
  Key wait_for_key(const std::function<void()>& draw_screen) {
    const Key key = wants_to_quit_ ? 'q' : as_command(screen().ask(draw_screen));
    wants_to_quit_ = is_quit(key);
    return key;
  }

  void draw_choice(const Scene& scene, bool betting) {
    const Table& table = scene.table;
    draw_round(table.shared, table.seats.at(0), fact(table, "round"));
    draw_chips(fact(table, "chips"), betting ? cat('[', stake_, "] ↑↓") : fact(table, "bet"));
    screen().put(18, 2, betting ? say("Place your bet.") : say("Take a card, or stand?"),
                 Style::kNotice);
    screen().put_status(scene.warning, Style::kBad);
    if (betting) {
      screen().put_keys({msg("↑↓ change the bet"), msg("← or → bet"), msg("L leave"),
                         msg("? rules"), quit_key()});
    } else {
      screen().put_keys({msg("← take a card"), msg("→ stand"), msg("? rules"), quit_key()});
    }
  }

  void draw_round(const std::vector<Zone>& dealers, const std::vector<Zone>& players,
                  const std::string& round) {
    screen().put_title(title(), say(static_cast<const BlackjackLook&>(look()).round_text(round)));
    draw_hand(2, say("Dealer"), zone_named(dealers, "dealer"));
    draw_hand(10, std::string(trim(fit(look().name(0), 44))), zone_named(players, "hand"));
  }

  void draw_chips(const std::string& chips, const std::string& stake) {
    const std::string chips_label = say("Chips");
    const std::string stake_label = say("Bet");
    const std::size_t width = std::max(width_of(chips_label), width_of(stake_label)) + 2;
    screen().put(12, 62, fit(chips_label, width) + chips, Style::kBold);
    if (stake != "0") screen().put(14, 62, fit(stake_label, width) + stake, Style::kBold);
  }

  void draw_hand(std::size_t row, const std::string& owner, const Zone& hand) {
    screen().put(row, 2, hand.value ? cat(owner, ": ", *hand.value) : owner, Style::kBold);
    const std::size_t count = std::min(hand.cards.size() + hand.hidden, blackjack::Hand::kMost);
    for (std::size_t place = 0; place < count; ++place) {
      std::array<std::string, 3> face{"▒▒▒▒▒", "▒▒▒▒▒", "▒▒▒▒▒"};
      Style style = Style::kDim;
      if (place < hand.cards.size()) {
        const std::string& spelled = look().rules().cards[hand.cards[place]];
        const std::string rank = spelled.substr(0, spelled.size() - 1);
        const std::string suit = look().card(hand.cards[place]).substr(rank.size());
        face = {fit(rank, 5), cat("  ", suit, "  "), align_right(rank, 5)};
        style = look().is_red(hand.cards[place]) ? Style::kBad : Style::kBold;
      }
      const std::size_t column = 2 + 8 * place;
      screen().put(row + 1, column, "┌─────┐");
      for (std::size_t line = 0; line < face.size(); ++line) {
        screen().put(row + 2 + line, column, "│     │");
        screen().put(row + 2 + line, column + 1, face.at(line), style);
      }
      screen().put(row + 5, column, "└─────┘");
    }
  }

  int stake_ = 1;
  bool wants_to_quit_ = false;  // Asked for on a screen that takes no move.
};

}  // namespace

std::unique_ptr<Board> make_blackjack_board(Screen& screen, const Look& look) {
  return std::make_unique<BlackjackBoard>(screen, look);
}

}  // namespace playproof
