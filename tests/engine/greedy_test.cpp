#include "engine/calc/view.hpp"
#include "tests/support/games.hpp"

namespace playproof::test {
namespace {

using calc::SeatView;

Score lead_of(const SeatView& view) {
  std::vector<Score> rivals;
  for (std::size_t seat = 0; seat < view.seats; ++seat) {
    if (seat != view.seat) rivals.push_back(view.piles[seat].value);
  }
  return view.piles[view.seat].value - std::ranges::max(rivals);
}

// `greedy-1` word for word as docs/calc.md has it.
Move plain_greedy(const SeatView& view) {
  std::optional<Move> best;
  Score best_lead = 0;
  for (std::size_t seat = 0; seat < view.seats; ++seat) {
    const auto merit = [&](Card card) {
      return view.piles[seat].with(card).value * (seat == view.seat ? 1 : -1);
    };
    std::optional<Card> chosen;
    for (Card card = 0; card < calc::kKinds; ++card) {
      const bool playable = (view.playable_on(seat) & calc::only(card)) != 0;
      if (playable && (!chosen || merit(card) > merit(*chosen))) chosen = card;
    }
    if (!chosen) continue;
    SeatView after = view;
    after.piles[seat] = view.piles[seat].with(*chosen);
    if (!best || lead_of(after) > best_lead) {
      best = calc::lay(*chosen, seat);
      best_lead = lead_of(after);
    }
  }
  return best && best_lead >= lead_of(view) ? *best : calc::kDraw;
}

Header greedy_against(const char* rival, int number) {
  Header header{.rules = "calc-1", .shuffle_order = true, .deal = SharedDeal{cat(number)}};
  header.seats.assign(4, {"rival", Seat::Kind::kBot, rival});
  header.seats[0].bot = "greedy-1";
  return header;
}

TEST(Greedy, MatchesThePlainVersionInRealGames) {
  for (int number = 0; number < 400; ++number) {
    Match match(rules(), greedy_against(number % 2 == 0 ? "greedy-1" : "random-1", number));
    while (!match.game().over()) {
      const auto& view = static_cast<const SeatView&>(match.view());
      ASSERT_EQ(calc::greedy_move(view), plain_greedy(view)) << "shared deal " << number;
      match.play_bot();
    }
  }
}

TEST(CalcsRandomBot, PicksWhatEveryGamesRandomBotPicks) {
  Random quick(seed_of(1), Random::Purpose::kBot, 0);
  Random plain = quick;
  for (int number = 0; number < 400; ++number) {
    Header header = greedy_against("random-1", number);
    header.seats.resize(2 + number % 3);
    Match match(rules(), header);
    for (; !match.game().over(); match.play_bot()) {
      ASSERT_EQ(rules().find_bot("random-1")->choose(match.view(), quick),
                random_bot().choose(match.view(), plain))
          << "shared deal " << number;
    }
  }
}

TEST(Greedy, MatchesThePlainVersionAtTiesAndHugeValues) {
  Random random(seed_of(1), Random::Purpose::kBot, 0);
  for (int trial = 0; trial < 100000; ++trial) {
    SeatView view;
    view.seats = 2 + random.below(3);
    view.seat = random.below(view.seats);
    for (std::size_t cards = random.below(14); cards > 0; --cards) {
      view.hand |= calc::only(static_cast<Card>(random.below(calc::kKinds)));
    }
    for (calc::Pile& pile : std::span(view.piles).first(view.seats)) {
      pile.top = static_cast<Card>(random.below(calc::kKinds + 1));
      if (pile.top == calc::kNoCard) continue;
      const Score scale = Score{1} << (trial % 2 == 0 ? 0 : random.below(84));
      pile.value = (Score{random.below(7)} - 3) * scale + Score{random.below(3)} - 1;
    }
    ASSERT_EQ(calc::greedy_move(view), plain_greedy(view)) << "trial " << trial;
  }
}

TEST(Greedy, WinsAtLeastSixtyPercentAgainstThreeRandomBots) {
  int wins = 0;
  for (int number = 0; number < 10000; ++number) {
    Match match(rules(), greedy_against("random-1", number));
    match.play_bots();
    wins += match.game().won(0) ? 1 : 0;
  }
  std::printf("greedy-1 won %d of 10000\n", wins);
  EXPECT_GE(wins, 6000);
}

}  // namespace
}  // namespace playproof::test
