// `search-1`. Its strength is the benchmark's to measure, and its moves are the fingerprint's.
#include "engine/calc/search.hpp"

#include "libverify/code/code.hpp"
#include "libverify/record/canonical.hpp"
#include "tests/support/games.hpp"

namespace playproof::test {
namespace {

Header against_search(std::size_t number) {
  Header header{.rules = "calc-1", .shuffle_order = true, .deal = SharedDeal{cat(number)}};
  header.seats.assign(2 + number % 3, {"Bot", Seat::Kind::kBot, "greedy-1"});
  header.seats[0] = {"Sample"};
  return header;
}

TEST(Search, ImaginesOnlyPositionsThatLookTheSameFromItsSeat) {
  Random random(seed_of(1), Random::Purpose::kBot, 0);
  for (std::size_t number = 0; number < 20; ++number) {
    Match match(rules(), against_search(number));
    for (; !match.game().over(); match.play(match.ask(random_bot()))) {
      const auto& view = static_cast<const calc::SeatView&>(match.view());
      const calc::Position position = calc::imagine(view, random);
      calc::Copies copies = view.laid;
      for (const Card card : std::span(position.deck).subspan(position.dealt)) ++copies[card];
      for (std::size_t seat = 0; seat < view.seats; ++seat) {
        ASSERT_EQ(position.hands[seat].size, view.hand_sizes[seat]) << number;
        for (Card card = 0; card < calc::kKinds; ++card)
          copies[card] += position.hands[seat].copies[card];
      }
      for (Card card = 0; card < calc::kKinds; ++card)
        ASSERT_EQ(copies[card], calc::copies_in_pack(card));
      ASSERT_EQ(position.hands[view.seat].copies, view.held);
      ASSERT_EQ(position.view.seat, view.seat);
    }
  }
}

// A table holds no hidden card, so neither can a choice that is the same from it.
TEST(Search, ChoosesTheSameFromItsSeatsTableAlone) {
  for (std::size_t number = 0; number < 6; ++number) {
    Match match(rules(), against_search(number));
    for (match.play_bots(); !match.game().over(); match.play_bots()) {
      const auto from_table = calc::view_of(match.game().table(0), 0);
      const auto choice = [](const View& view) {
        Random random(seed_of(2), Random::Purpose::kBot, 0);
        return calc::best_of(static_cast<const calc::SeatView&>(view), random, 2000);
      };
      const Move move = choice(match.view());
      ASSERT_EQ(choice(*from_table), move) << number;
      ASSERT_TRUE(match.play(move));
    }
  }
}

TEST(Search, RefusesATableThatNoGameHas) {
  Match match(rules(), against_search(0));
  match.play_bots();
  const std::vector<std::function<void(Table&)>> lies{
      [](Table& table) { table.seats[0][1].value = Score{1} << 100; },
      [](Table& table) { table.seats[1][0].hidden = 130; },
      [](Table& table) { table.seats[0][0].cards.assign(5, 0); },
      [](Table& table) { table.facts["order"] = "1 1"; }};
  for (const auto& lie : lies) {
    Table table = match.game().table(0);
    lie(table);
    EXPECT_THROW(calc::view_of(table, 0), std::out_of_range);
  }
}

TEST(Search, IsRecomputedInAReplayAndNeverPlayedForACode) {
  Header header = certified(1, key_of(1));
  header.certified = false;
  header.seats[1].bot = "search-1";
  deal_keyed(header, nonce_of(1));
  Record record = play_and_seal(header, key_of(1));
  EXPECT_EQ(verdict_of(check(record)), "valid ok");

  Rules tripwire = rules();
  tripwire.start = [](const Options&, const Dealer&) -> std::unique_ptr<Game> {
    throw std::logic_error("the game was played");
  };
  Registry games;
  games.add(tripwire);
  for (const bool marked_certified : {false, true}) {
    record.header.certified = marked_certified;
    const std::string code = write_code({"CALC", "1", encode(sealed(record, key_of(1)))});
    const Report report = verify_code(code, games);
    EXPECT_EQ(verdict_of(report), "invalid uncertified-code");
    EXPECT_FALSE(report.at_fault || report.attributed);
  }

  Match puppet(rules(), header);
  for (const Bot bot = usual_bot(rules()); !puppet.game().over();) puppet.play(puppet.ask(bot));
  EXPECT_EQ(verdict_of(check(sealed(puppet.finish(kNoon), key_of(1)))), "invalid puppet-bot");
}

}  // namespace
}  // namespace playproof::test
