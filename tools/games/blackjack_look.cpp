#include "tools/games/blackjack_look.hpp"

#include "engine/blackjack/view.hpp"
#include "engine/core/cat.hpp"
#include "libverify/record/text.hpp"
#include "tools/games/timeline.hpp"

namespace playproof {
namespace {

blackjack::Hand hand_of(const Zone& zone) {
  blackjack::Hand hand;
  for (const Card card : zone.cards) hand.add(card);
  return hand;
}

}  // namespace

std::string BlackjackLook::card(Card number) const {
  constexpr std::array<std::string_view, 4> kSuits{"♠", "♦", "♥", "♣"};
  const std::string& spelled = rules().cards[number];
  return cat(spelled.substr(0, spelled.size() - 1), kSuits.at(number / 13));
}

std::string BlackjackLook::describe(Played played) const {
  const std::string& who = name(played.seat);
  if (played.move < blackjack::kLeave) return cat(who, " bet ", played.move + 1);
  if (played.move == blackjack::kLeave) return who + " left the table";
  return who + (played.move == blackjack::kHit ? " took a card" : " stood");
}

std::string BlackjackLook::round_text(const std::string& round) const {
  const auto limit = header().options.find("rounds");
  if (limit == header().options.end()) return "Round " + round;
  return cat("Round ", round, " of ", std::get<std::int64_t>(limit->second));
}

std::vector<std::string> BlackjackLook::table_lines(const Table& table) const {
  const auto line = [&](const std::string& who, const Zone& zone) {
    return cat("  ", who, ": ", cards(zone.cards),
               zone.hidden > 0 ? " and a hidden card" : cat(" = ", zone.value.value_or(0)));
  };
  const std::string stake = fact(table, "bet");
  return {cat(round_text(fact(table, "round")), ". Chips: ", fact(table, "chips"), '.',
              stake == "0" ? "" : cat(" Bet: ", stake, '.')),
          line("Dealer", zone_named(table.shared, "dealer")),
          line(name(0), zone_named(table.seats.at(0), "hand"))};
}

std::string BlackjackLook::verdict_on_round(const Table& after) {
  const blackjack::Hand player = hand_of(zone_named(after.previous, "hand"));
  const blackjack::Hand dealer = hand_of(zone_named(after.previous, "dealer"));
  const std::int64_t gain = number_fact(after, "last_gain");
  if (gain == 0) {
    return player.is_blackjack() ? "Two blackjacks: a push."
                                 : cat("Both have ", player.total(), ": a push.");
  }
  const blackjack::Hand& winner = gain > 0 ? player : dealer;
  std::string why = cat(player.total(), " against ", dealer.total());
  if (player.total() > 21) why = cat("Bust with ", player.total());
  if (dealer.total() > 21) why = cat("The dealer is bust with ", dealer.total());
  if (winner.is_blackjack()) why = gain > 0 ? "Blackjack" : "The dealer has a blackjack";
  if (winner.size() >= 5) why += cat(", doubled for ", winner.size(), " cards");
  return cat(why, gain > 0 ? ": won " : ": lost ", counted(std::abs(gain), "chip"), '.');
}

std::string BlackjackLook::news(const Table& after) const {
  if (after.previous.empty()) return {};
  return cat(cards(zone_named(after.previous, "hand").cards), " against the dealer's ",
             cards(zone_named(after.previous, "dealer").cards), ". ", verdict_on_round(after));
}

std::vector<std::string> BlackjackLook::working(Timeline& game) const {
  std::vector<std::string> lines{cat("Start: ", blackjack::kStartingChips, " chips.")};
  for (std::size_t move = 1; move <= game.moves().size(); ++move) {
    const Table table = game.after(move, 0).table;
    if (table.previous.empty()) continue;
    lines.push_back(cat("Round ", fact(table, "last_round"), ", bet ", fact(table, "last_bet"),
                        ". ", verdict_on_round(table), " Now ", fact(table, "chips"), '.'));
  }
  return lines;
}

std::string BlackjackLook::hint(const View& view) const {
  const std::vector<Move> legal = legal_moves(view);
  if (legal.back() == blackjack::kStand) return "Type hit or stand.";
  return cat("Type bet1 to bet", legal.size() - 1, ", or leave.");
}

Move BlackjackLook::parse_move(std::string_view typed) const {
  std::string word = lower_ascii(typed);
  std::erase(word, ' ');
  if (word == "h") return blackjack::kHit;
  if (word == "s") return blackjack::kStand;
  if (parse_score(word)) word.insert(0, "bet");
  if (const auto move = rules().moves.find(word)) return *move;
  throw std::invalid_argument(cat(in_quotes(typed), " is not a move: ",
                                  word.starts_with("bet")
                                      ? "a bet is from bet1 to bet10"
                                      : "the moves are bet1 to bet10, leave, hit and stand"));
}

std::unique_ptr<View> BlackjackLook::view_of(const Table& table, std::size_t seat) const {
  auto view = std::make_unique<blackjack::SeatView>();
  view->hand = hand_of(zone_named(table.seats.at(seat), "hand"));
  view->dealer_card = zone_named(table.shared, "dealer").cards.at(0);
  view->chips = number_fact(table, "chips");
  view->stake = static_cast<int>(number_fact(table, "bet"));
  return view;
}

}  // namespace playproof
