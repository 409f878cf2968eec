#include "tools/games/blackjack/look.hpp"

#include <array>
#include <cstdint>

#include "common/cat.hpp"
#include "common/text.hpp"
#include "engine/blackjack/view.hpp"

namespace playproof {
namespace {

Message why_it_was_won(const blackjack::Hand& player, const blackjack::Hand& dealer,
                       bool by_player) {
  if (by_player && player.is_blackjack()) return msg("Blackjack");
  if (!by_player && dealer.is_blackjack()) return msg("The dealer has a blackjack");
  if (dealer.total() > 21) return msg("The dealer is bust with {total}", dealer.total());
  if (player.total() > 21) return msg("Bust with {total}", player.total());
  return msg("{player} against {dealer}", player.total(), dealer.total());
}

}  // namespace

std::string BlackjackLook::card(Card number) const {
  constexpr std::array<std::string_view, 4> kSuits{"♠", "♦", "♥", "♣"};
  const std::string& spelled = rules().cards[number];
  return cat(spelled.substr(0, spelled.size() - 1), kSuits.at(number / 13));
}

bool BlackjackLook::is_red(Card number) const {
  const char suit = rules().cards[number].back();
  return suit == 'D' || suit == 'H';
}

std::string BlackjackLook::describe(Played played) const {
  const std::string& who = name(played.seat);
  if (played.move < blackjack::kLeave)
    return voice().say("{name} bet {chips}", who, played.move + 1);
  if (played.move == blackjack::kLeave) return voice().say("{name} left the table", who);
  if (played.move == blackjack::kHit) return voice().say("{name} took a card", who);
  return voice().say("{name} stood", who);
}

Message BlackjackLook::round_text(const std::string& round) const {
  const auto limit = header().options.find("rounds");
  if (limit == header().options.end()) return msg("Round {round}", round);
  return msg("Round {round} of {rounds}", round, std::get<std::int64_t>(limit->second));
}

std::vector<std::string> BlackjackLook::table_lines(const Table& table) const {
  const auto line = [&](const std::string& who, const Zone& zone) {
    return cat("  ", who, ": ",
               zone.hidden > 0 ? voice().say("{cards} and a hidden card", cards(zone.cards))
                               : cat(cards(zone.cards), " = ", zone.value.value_or(0)));
  };
  const std::string stake = fact(table, "bet");
  const Message state = list_of(
      {msg("{round}. Chips: {chips}.", round_text(fact(table, "round")), fact(table, "chips")),
       stake == "0" ? Message() : msg("Bet: {chips}.", stake)},
      " ");
  return {voice().say(state), line(voice().say("Dealer"), zone_named(table.shared, "dealer")),
          line(name(0), zone_named(table.seats.at(0), "hand"))};
}

std::vector<std::string> BlackjackLook::facts(const Table& table) const {
  // news() tells of the last round.
  Table current;
  current.facts = table.facts;
  std::erase_if(current.facts, [](const auto& named) { return named.first.starts_with("last_"); });
  return Look::facts(current);
}

Message BlackjackLook::verdict_on_round(const Table& after) {
  const blackjack::Hand player = blackjack::hand_of(zone_named(after.previous, "hand"));
  const blackjack::Hand dealer = blackjack::hand_of(zone_named(after.previous, "dealer"));
  const std::int64_t gain = number_fact(after, "last_gain");
  if (gain == 0) {
    return player.is_blackjack() ? msg("Two blackjacks: a push.")
                                 : msg("Both have {total}: a push.", player.total());
  }
  Message why = why_it_was_won(player, dealer, gain > 0);
  if (const std::size_t held = (gain > 0 ? player : dealer).size(); held >= 5)
    why = plural("{why}, doubled for {count} card", "{why}, doubled for {count} cards", held, why);
  if (gain > 0) return plural("{why}: won {count} chip.", "{why}: won {count} chips.", gain, why);
  return plural("{why}: lost {count} chip.", "{why}: lost {count} chips.", -gain, why);
}

std::string BlackjackLook::news(const Table& after) const {
  if (after.previous.empty()) return {};
  return voice().say("{hand} against the dealer's {dealer}. {verdict}",
                     cards(zone_named(after.previous, "hand").cards),
                     cards(zone_named(after.previous, "dealer").cards), verdict_on_round(after));
}

std::vector<std::string> BlackjackLook::working(std::size_t moves,
                                                const TableAfter& table_after) const {
  std::vector<std::string> lines{voice().say(
      plural("Start: {count} chip.", "Start: {count} chips.", blackjack::kStartingChips))};
  for (std::size_t move = 1; move <= moves; ++move) {
    const Table table = table_after(move);
    if (table.previous.empty()) continue;
    lines.push_back(voice().say("Round {round}, bet {bet}. {verdict} Now {chips}.",
                                fact(table, "last_round"), fact(table, "last_bet"),
                                verdict_on_round(table), fact(table, "chips")));
  }
  return lines;
}

std::string BlackjackLook::hint(const View& view) const {
  const std::vector<Move> legal = legal_moves(view);
  if (legal.back() == blackjack::kStand) return voice().say("Type hit or stand.");
  return voice().say("Type bet1 to bet{most}, or leave.", legal.size() - 1);
}

Score BlackjackLook::score(const Table& table, std::size_t /*seat*/) const {
  return number_fact(table, "chips");
}

Picture BlackjackLook::picture(const Table& table, std::span<const Played> recent) const {
  // The move that ends a round also deals the next, whose cards must not stand under that result.
  const bool shows_result = !recent.empty() && !table.previous.empty();
  const auto row = [&](const std::vector<Zone>& current, const char* zone_name, std::size_t fresh) {
    const Zone& zone = zone_named(shows_result ? table.previous : current, zone_name);
    return Picture::Row{Picture::Row::Kind::kLarge, {}, zone.cards, zone.hidden, fresh, zone.value};
  };
  const std::string stake = fact(table, shows_result ? "last_bet" : "bet");
  const bool got_card = !recent.empty() && recent.back().move != blackjack::kLeave &&
                        recent.back().move != blackjack::kStand;
  const Message round = round_text(fact(table, shows_result ? "last_round" : "round"));
  return {
      voice().say(list_of({round, stake == "0" ? Message() : msg("Bet {chips}", stake)}, " · ")),
      {{.title = voice().say("Dealer"), .rows = {row(table.shared, "dealer", 0)}},
       {.seat = 0,
        .unit = voice().say("chips"),
        .rows = {row(table.seats.at(0), "hand", got_card ? 1 : 0)}}}};
}

Message BlackjackLook::move_name(Move move) {
  if (move == blackjack::kHit) return msg("Take a card");
  if (move == blackjack::kStand) return msg("Stand");
  return move == blackjack::kLeave ? msg("Leave the table") : msg("Bet {chips}", move + 1);
}

std::vector<MoveOffer> BlackjackLook::offers(const Table& /*table*/, std::size_t /*seat*/,
                                             const View& view) const {
  constexpr std::string_view kKeyOfMove = "1234567890lhs";
  std::vector<MoveOffer> offers;
  for (const Move move : legal_moves(view))
    offers.push_back({move, voice().say(move_name(move)), kKeyOfMove.at(move)});
  return offers;
}

Move BlackjackLook::parse_move(std::string_view typed) const {
  std::string word = lower_ascii(typed);
  std::erase(word, ' ');
  if (word == "h") return blackjack::kHit;
  if (word == "s") return blackjack::kStand;
  if (parse_score(word)) word.insert(0, "bet");
  if (const auto move = rules().moves.find(word)) return *move;
  if (word.starts_with("bet"))
    throw Mistake(msg("{typed} is not a move: a bet is from bet1 to bet10", in_quotes(typed)));
  throw Mistake(msg("{typed} is not a move: the moves are bet1 to bet10, leave, hit and stand",
                    in_quotes(typed)));
}

}  // namespace playproof
