// What must hold for any game. A game gets these tests by being registered.
#include <set>

#include "tests/support/sandbox.hpp"

namespace playproof::test {
namespace {

std::vector<Zone> zones_in_play(const Table& table) {
  std::vector<Zone> zones = table.shared;
  for (const auto& seat : table.seats) zones.insert(zones.end(), seat.begin(), seat.end());
  return zones;
}

std::vector<Card> sorted_cards(const Table& table) {
  std::vector<Card> cards;
  for (const Zone& zone : zones_in_play(table))
    cards.insert(cards.end(), zone.cards.begin(), zone.cards.end());
  std::ranges::sort(cards);
  return cards;
}

std::vector<Move> legal(Match& match) {
  MoveList moves;
  match.view().legal_moves(moves);
  return {moves.begin(), moves.end()};
}

class EveryGame : public ::testing::TestWithParam<std::string> {
 protected:
  const Rules& game() const { return rules(GetParam()); }

  Header header(std::size_t number) const {
    Header header{
        .rules = GetParam(), .shuffle_order = number % 2 == 1, .deal = SharedDeal{cat(number)}};
    const std::size_t seats = game().min_seats + number % (game().max_seats - game().min_seats + 1);
    header.seats.assign(seats, {"bot", Seat::Kind::kBot, "random-1"});
    return header;
  }

  // Calls `visit` before every move of some seeded games.
  void walk(std::size_t games, const std::function<void(Match&)>& visit) const {
    for (std::size_t number = 0; number < games && !HasFailure(); ++number) {
      SCOPED_TRACE(cat("shared deal \"", number, '"'));
      Match match(game(), header(number));
      while (!match.game().over() && !HasFailure()) {
        visit(match);
        match.play_bot();
        ASSERT_LT(match.record().moves.size(), 20000U) << "the game does not end";
      }
    }
  }
};

TEST_P(EveryGame, ConservesItsCards) {
  const auto pack = sorted_cards(Match(game(), header(0)).game().table(Table::kAllSeeing));
  ASSERT_FALSE(pack.empty());
  walk(60,
       [&](Match& match) { EXPECT_EQ(sorted_cards(match.game().table(Table::kAllSeeing)), pack); });
}

TEST_P(EveryGame, AcceptsExactlyTheMovesThatItLists) {
  walk(24, [&](Match& match) {
    const std::vector<Move> listed_moves = legal(match);
    ASSERT_FALSE(listed_moves.empty());
    ASSERT_TRUE(std::ranges::adjacent_find(listed_moves, std::greater_equal()) ==
                listed_moves.end());
    const Table before = match.game().table(Table::kAllSeeing);
    for (std::size_t number = 0; number <= game().moves.size(); ++number) {
      const auto move = static_cast<Move>(number);
      if (!std::ranges::binary_search(listed_moves, move)) {
        ASSERT_FALSE(match.play(move)) << move;
        ASSERT_TRUE(move == game().moves.size() || match.view().why_illegal(move));
        continue;
      }
      Match copy(game(), match.header());
      for (const Move earlier : match.record().moves) copy.play(earlier);
      ASSERT_TRUE(copy.play(move)) << game().moves[move];
    }
    EXPECT_EQ(match.game().table(Table::kAllSeeing), before);
  });
}

TEST_P(EveryGame, ShowsNoSeatTheDeckOrAnotherHand) {
  walk(20, [&](Match& match) {
    const Table all = match.game().table(Table::kAllSeeing);
    for (std::size_t viewer = 0; viewer < all.seats.size(); ++viewer) {
      const Table seen = match.game().table(viewer);
      const Table public_view = match.game().table(Table::kOnlooker);
      std::size_t count = 0;
      for (const Zone& zone : zones_in_play(seen)) {
        count += zone.cards.size() + zone.hidden;
        EXPECT_TRUE(zone.name != "deck" || zone.cards.empty());
      }
      EXPECT_EQ(count, sorted_cards(all).size());
      for (std::size_t other = 0; other < all.seats.size(); ++other) {
        if (other == viewer) continue;
        EXPECT_EQ(seen.seats[other], public_view.seats[other]);
        EXPECT_TRUE(seen.seats[other][0].cards.empty());
      }
    }
  });
}

// Values, facts and bots' choices could leak a card too, so this changes what a seat cannot see.
TEST_P(EveryGame, LooksTheSameToASeatWhenHiddenCardsChange) {
  Header dealt = listed(GetParam(), game().max_seats, {""});
  std::vector<Card>& deck = std::get<ListedDeal>(dealt.deal).decks[0];
  Dealer(seed_of(3), 1, false).shuffle(deck);
  Match original(game(), dealt);
  const Table seen = original.game().table(0);
  const Bot bot = usual_bot(game());
  const Move choice = original.ask(bot);
  std::size_t unnoticed = 0;
  for (std::size_t place = 0; place < deck.size(); ++place) {
    // Swaps with a card from the bottom that differs from it.
    const std::size_t other = deck.size() - 1 - (deck[place] == deck.back() ? 1 : 0);
    std::swap(deck[place], deck[other]);
    Match changed(game(), dealt);
    if (changed.game().table(0) == seen) {
      ++unnoticed;
      EXPECT_EQ(legal(changed), legal(original));
      EXPECT_TRUE(bot.name == "random-1" || changed.ask(bot) == choice);
    }
    std::swap(deck[place], deck[other]);
  }
  EXPECT_EQ(unnoticed, deck.size() - sorted_cards(seen).size());
}

TEST_P(EveryGame, EndsAndPlaysTheSameTwice) {
  std::set<std::vector<Move>> different_games;
  for (std::size_t number = 0; number < 300; ++number) {
    Match first(game(), header(number));
    Match second(game(), header(number));
    first.play_bots();
    second.play_bots();
    ASSERT_EQ(first.finish(0), second.finish(0)) << number;
    ASSERT_EQ(verdict_of(check(first.finish(0))), "unproven unsigned") << number;
    ASSERT_FALSE(first.play(first.record().moves.back()));
    different_games.insert(first.record().moves);
  }
  EXPECT_GT(different_games.size(), 200U);
}

std::vector<std::string> registered_games() {
  std::vector<std::string> names;
  for (const Rules& game : builtin_games().all()) names.push_back(game.name);
  return names;
}

INSTANTIATE_TEST_SUITE_P(Registered, EveryGame, ::testing::ValuesIn(registered_games()),
                         [](const auto& test) { return replaced(test.param, "-", "_"); });

}  // namespace
}  // namespace playproof::test
