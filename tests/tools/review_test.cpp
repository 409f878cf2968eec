// `replay --review`, and what an unfinished certified game keeps to itself.
#include <cmath>
#include <nlohmann/json.hpp>

#include "tests/support/terminal.hpp"
#include "tools/games/blackjack/odds.hpp"

namespace playproof::test {
namespace {

class Reviews : public Terminal {
 protected:
  nlohmann::json review_after(const Header& header, std::string_view moves) const {
    Match match(rules(header.rules), header);
    play_moves(match, moves);
    write("game.json", file_of(match.record()));
    return run("playproof replay game.json --review --json").object().at("review");
  }

  // "stand hit 0.42", of the last move. The dealer's two cards come first.
  std::string last_of_round(const std::string& cards, std::string_view moves) const {
    const auto entry = review_after(listed("blackjack-1", 1, {cards, ""}), moves).back();
    return cat(entry["played"].get<std::string>(), ' ', entry["best"].get<std::string>());
  }
};

// The engine deals, so that the odds are held to the real rules: doubling, short chips and all.
TEST(BlackjackOdds, AreWhatTheBestPlayGainsInTheEngine) {
  constexpr int kGames = 6000;
  std::map<int, blackjack::Odds> all_odds;
  double surplus = 0;
  double squares = 0;
  for (int number = 0; number < kGames; ++number) {
    const auto game =
        rules("blackjack-1").start({{"rounds", 5}}, Dealer(seed_of(number), 1, false));
    while (!game->over()) {
      const auto& seat = static_cast<const blackjack::SeatView&>(game->view());
      blackjack::Odds& odds =
          all_odds.try_emplace(blackjack::points_of(seat.dealer_card), seat.dealer_card)
              .first->second;
      const auto chips = static_cast<int>(seat.chips);
      const int stake = std::min(chips, 10);
      const double double_loss = std::min(2.0, static_cast<double>(chips) / stake);
      const double expected = odds.of_betting(seat.hand.cards()[0], double_loss);
      for (game->play(blackjack::bet(stake)); seat.stake > 0;) {
        const bool hits =
            odds.of_hitting(seat.hand, double_loss) > odds.of_standing(seat.hand, double_loss);
        game->play(hits ? blackjack::kHit : blackjack::kStand);
      }
      const double off = static_cast<double>(seat.chips - chips) / stake - expected;
      surplus += off;
      squares += off * off;
    }
  }
  EXPECT_LT(std::abs(surplus), 3 * std::sqrt(squares));
}

TEST(BlackjackOdds, OfStandingMatchEveryWayThatTheDealerCanDraw) {
  const Names& cards = rules("blackjack-1").cards;
  blackjack::Hand hand;
  for (const char* held : {"KS", "8S"}) hand.add(static_cast<Card>(*cards.find(held)));
  blackjack::Hand open;
  open.add(static_cast<Card>(*cards.find("QD")));
  std::vector<Card> unseen;
  for (Card card = 0; card < 52; ++card) {
    if (cards[card] != "KS" && cards[card] != "8S" && cards[card] != "QD") unseen.push_back(card);
  }
  const std::function<double(const blackjack::Hand&, const std::vector<Card>&)> gain =
      [&](const blackjack::Hand& dealer, const std::vector<Card>& left) -> double {
    if (dealer.total() > 21 || dealer.total() == 17) return 1;
    if (dealer.total() >= 18) return dealer.total() == 18 ? 0 : dealer.size() >= 5 ? -2 : -1;
    double sum = 0;
    double ways = 0;
    for (const Card card : left) {
      blackjack::Hand next = dealer;
      next.add(card);
      if (next.is_blackjack()) continue;
      std::vector<Card> rest = left;
      std::erase(rest, card);
      sum += gain(next, rest);
      ++ways;
    }
    return sum / ways;
  };
  EXPECT_NEAR(blackjack::Odds(open.cards()[0]).of_standing(hand, 2), gain(open, unseen), 1e-12);
}

TEST_F(Reviews, BlackjackIsWeighedByTheHouseRules) {
  EXPECT_EQ(last_of_round("6S 10S KD QD", "bet5 hit"), "hit stand");
  EXPECT_EQ(last_of_round("10S 9S 2D 3D", "bet5 stand"), "stand hit");
  // A fifth card doubles a win, so it is worth taking where basic-1 stands.
  EXPECT_EQ(last_of_round("6S 10S 2D 3D 4D 3H", "bet5 hit hit stand"), "stand hit");
  EXPECT_EQ(last_of_round("6S 10S AD 5D", "bet1"), "bet1 bet10");
  EXPECT_EQ(last_of_round("AS 9S 6D 5D", "bet10"), "bet10 bet1");
  EXPECT_EQ(
      review_after(listed("blackjack-1", 1, {"AS 9S 6D 5D"}, {{"rounds", 1}}), "bet1")[0]["best"],
      "leave");

  const auto loss_at = [&](const char* moves) {
    return review_after(listed("blackjack-1", 1, {"6S 10S KD QD", ""}), moves)[1]["loss"]
        .get<double>();
  };
  EXPECT_GT(loss_at("bet1 hit"), 1.3);
  EXPECT_NEAR(loss_at("bet4 hit"), 4 * loss_at("bet1 hit"), 0.001);
  EXPECT_EQ(loss_at("bet4 stand"), 0);
}

TEST_F(Reviews, AHiddenCardChangesNothing) {
  EXPECT_EQ(review_after(listed("blackjack-1", 1, {"10S 6S KD 6D 5H", ""}), "bet5 stand"),
            review_after(listed("blackjack-1", 1, {"10S QS KD 6D KH", ""}), "bet5 stand"));
  const std::string hand = "+2 +3 +7 x5 x9 -4 -6 +8 x2 -9 ";
  EXPECT_EQ(review_after(listed("calc-1", 2, {hand + "x0 x0 x0 x0 S1"}), "+8@2"),
            review_after(listed("calc-1", 2, {hand + "x9 x9 x9 +9 +9"}), "+8@2"));
}

TEST_F(Reviews, CalcMarksAThrownGameAndNotTheChoiceAmongEqualMoves) {
  const Header header = listed("calc-1", 2, {"+9 x9 x9 x8 x8 x6 x5 x4 x3 x-1"});
  const std::string lead =
      "+9@1 draw x9@1 draw x9@1 draw x8@1 draw x8@1 draw x6@1 draw x5@1 draw x4@1 draw x3@1 draw ";
  const auto thrown = review_after(header, lead + "x-1@1").back();
  EXPECT_EQ(thrown["move"], 19);
  EXPECT_EQ(thrown["marked"], true);
  EXPECT_EQ(thrown["best"], "x-1@2");
  EXPECT_EQ(thrown["loss"], 1);
  const std::string text = run("playproof replay game.json --review").out;
  EXPECT_THAT(text, HasSubstr("! Move 19: ×−1 on pile 1. Better: "));
  EXPECT_THAT(text, HasSubstr("These figures are estimates"));

  // Either last card ends the game with a win.
  const auto won =
      review_after(listed("calc-1", 2, {"+9 x9 x9 x8 x8 x6 x5 x4 x3 x2"}), lead + "x2@2").back();
  EXPECT_EQ(cat(won["best"].dump(), won["loss"].dump(), won["marked"].dump()), "\"x2@2\"0.0false");
}

TEST_F(Reviews, ACodesReviewHasThePlayersMovesAndAtMostThreeMarks) {
  const Record record = certified_game(true, key_of(1));
  const auto review = ok("playproof replay --review --json " + code_of(record)).object()["review"];
  EXPECT_GE(review.size(), record.moves.size() / 4);
  std::size_t marks = 0;
  for (const auto& entry : review) {
    EXPECT_EQ(entry["played"],
              rules().moves[record.moves.at(entry["move"].get<std::size_t>() - 1)]);
    EXPECT_EQ(entry["seat"], 1);
    EXPECT_EQ(entry["loss"] == 0, entry["best"] == entry["played"]);
    marks += entry["marked"] == true ? 1 : 0;
  }
  EXPECT_THAT(marks, ::testing::AllOf(::testing::Ge(1), ::testing::Le(3)));
}

TEST_F(Reviews, AnUnfinishedCertifiedGameGivesNoHintAndNoHiddenCard) {
  run("playproof play calc --certify --seed 1 --name Sample --out calc.json", "draw\n");
  run("playproof play calc --seed 1 --name Sample --out casual.json", "draw\n");
  EXPECT_THAT(run("playproof replay casual.json --at 1").out, HasSubstr("Hand of Bot 2"));
  for (const char* flags : {"--at 1", "--step", "--review --at 1", "--review --step"}) {
    const Ran ran = run(cat("playproof replay calc.json ", flags), "\nq\n");
    EXPECT_THAT(ran.out, HasSubstr("Hand of Sample")) << flags;
    EXPECT_THAT(ran.out, Not(::testing::ContainsRegex("Hand of Bot|[Bb]etter"))) << flags;
    EXPECT_THAT(ran.err, HasSubstr("no review and shows no hidden card")) << flags;
  }
  const Ran as_json = run("playproof replay calc.json --review --json --html page.html");
  EXPECT_EQ(as_json.status, 3);
  EXPECT_FALSE(as_json.object().contains("review"));
  EXPECT_THAT(read("page.html"), Not(HasSubstr("\"advice\":")));
  EXPECT_THAT(read("page.html"), HasSubstr(R"({"cards":[],"hidden":10,"kind":"hand"})"));

  nlohmann::json claimed = nlohmann::json::parse(read("calc.json"));
  claimed.update(
      {{"result", {{"scores", {"0", "0", "0", "0"}}}}, {"time", "2026-12-25T12:00:00Z"}});
  write("claimed.json", claimed.dump());
  EXPECT_THAT(run("playproof replay claimed.json --at 1 --review").out,
              ::testing::AllOf(HasSubstr("Hand of Sample"), Not(HasSubstr("Hand of Bot"))));

  run("playproof play blackjack --certify --seed 1 --out blackjack.json");
  EXPECT_THAT(run("playproof replay blackjack.json --at 0").out, HasSubstr("and a hidden card"));
  start("playproof replay calc.json --step");
  EXPECT_THAT(wait_for("has no review"), HasSubstr("Your hand"));
}

TEST_F(Reviews, AGameWithoutOneSaysWhy) {
  ok("playproof play calc --seat bot:greedy-1 --seat bot:random-1 --out bots.json");
  const Ran ran = run("playproof replay bots.json --review");
  EXPECT_EQ(ran.status, 3);
  EXPECT_THAT(ran.err, HasSubstr("nothing to review"));
}

TEST_F(Reviews, TheStepperJumpsAmongTheMarkedMoves) {
  Match match(rules("blackjack-1"),
              listed("blackjack-1", 1, {"6S 10S KD QD JD", "6S 10S KD QD JD", ""}));
  play_moves(match, "bet2 hit bet9 hit leave");
  write("game.json", file_of(match.finish(kNoon)));
  start("playproof replay game.json --step --review");
  wait_for("the worst first: 4, 2, ");
  press("Enter");
  EXPECT_THAT(wait_for("! Move 4: Take a card. Better: Stand, by"), HasSubstr("▒"));
  press("w");
  wait_for("! Move 2: Take a card.");
  press("r");
  wait_for("Move 1 of 5.");
}

}  // namespace
}  // namespace playproof::test
