#include "common/text.hpp"
#include "engine/calc/view.hpp"
#include "tests/support/sandbox.hpp"

namespace playproof::test {
namespace {

// A two-seat game: the first ten cards are seat 1's, and the next ten seat 2's.
Match two_seats(const std::string& top, std::string_view rules_name = "calc-1",
                const Options& options = {}) {
  return {rules(rules_name), listed(rules_name, 2, {top}, options)};
}

std::string hand_of(const Match& match, std::size_t seat) {
  return join(match.game().table(seat).seats[seat][0].cards, " ",
              [](Card card) { return rules().cards[card]; });
}

std::string refusal(Match& match, std::string_view move) {
  EXPECT_FALSE(match.play(move_named(move)));
  return match.view().why_illegal(move_named(move)).english();
}

TEST(Calc, APileRunsFromItsFirstNumber) {
  Match match = two_seats("+2 +5 x5 x-1 --1 -3");
  std::vector<Score> values;
  for (const char* card : {"+2", "+5", "x5", "x-1", "--1"}) {
    play_moves(match, cat(card, "@1 draw"));
    values.push_back(match.game().score(0));
  }
  EXPECT_EQ(join(values, " "), "2 7 35 -35 -34");
  play_moves(match, "-3@2");
  EXPECT_EQ(format_score(match.game().score(1)), "3");
}

TEST(Calc, EachRefusalNamesItsRule) {
  Match match = two_seats("+7 x1 x3 x7 -4 x-1 S1 +9 +9 +9 +1 -7");
  EXPECT_THAT(refusal(match, "+8@1"), HasSubstr("not in the hand"));
  EXPECT_THAT(refusal(match, "+7@3"), HasSubstr("no seat 3"));
  play_moves(match, "+7@1");
  EXPECT_THAT(refusal(match, "-7@1"), HasSubstr("only its owner"));
  play_moves(match, "draw");
  EXPECT_THAT(refusal(match, "x1@1"), HasSubstr("a 1 is not wild"));
  play_moves(match, "-4@2 draw");
  EXPECT_THAT(refusal(match, "x-1@2"), HasSubstr("same number, the same symbol, or a 1"));
  play_moves(match, "x7@1 draw x3@1 draw S1@1");
  EXPECT_THAT(refusal(match, "-7@1"), HasSubstr("only a 1"));
  play_moves(match, "+1@1");
}

TEST(Calc, TheSwapCardExchangesWhatIsLeftOfTheHands) {
  Match match = two_seats("S1 x9 x9 x9 x9 x8 x8 x8 x8 x7");
  const std::string rivals = hand_of(match, 1);
  play_moves(match, "S1@2");
  EXPECT_EQ(hand_of(match, 0), rivals);
  EXPECT_EQ(hand_of(match, 1), "x7 x8 x8 x8 x8 x9 x9 x9 x9");
}

TEST(Calc, TheSwapCardLaidLastLeavesTheRivalEmptyWithTheBonus) {
  Match match = two_seats("S1 +2 +2 +2 +2 +3 +3 +3 +3 +4");
  play_moves(match, repeated("+2@1 draw ", 4) + repeated("+3@1 draw ", 4) + "+4@1 draw S1@2");
  ASSERT_TRUE(match.game().over());
  EXPECT_EQ(join(match.scores(), " "), "24 6");
}

TEST(Calc, TiesGoToTheEarliestInTurnOrder) {
  int later_seat_first = 0;
  for (int number = 0; number < 20; ++number) {
    Header header{.rules = "calc-1",
                  .shuffle_order = true,
                  .seats = {{"A"}, {"B"}, {"C"}},
                  .deal = SharedDeal{cat(number)}};
    Match match(rules(), header);
    const std::size_t first = match.game().turn();
    play_moves(match, "draw");
    const std::size_t second = match.game().turn();
    while (match.play(calc::kDraw)) {
    }
    // 103 draws leave the first seat one card more, and the other two tied.
    EXPECT_EQ(format_score(match.game().score(second)), "5");
    EXPECT_TRUE(match.game().won(second) && !match.game().won(first));
    later_seat_first += second == 2 ? 1 : 0;
  }
  EXPECT_GT(later_seat_first, 0);

  Match match = two_seats("+0 +9 +9 +9 +9 +8 +8 +8 +8 +7 +5");
  play_moves(match, "+0@1 +5@2");
  play_moves(match, "+9@1 draw +9@2");
  while (match.play(calc::kDraw)) {
  }
  ASSERT_EQ(join(match.scores(), " "), "14 14");
  EXPECT_TRUE(match.game().won(0) && !match.game().won(1));
}

TEST(CalcOriginal, HasItsThreeQuirks) {
  const std::string top = "+7 x1 S1 x9 x9 x9 x9 x8 x8 x8";
  Match person = two_seats(top, "calc-original-1");
  play_moves(person, "+7@1 draw x1@1 draw S1@2");
  EXPECT_EQ(hand_of(person, 0), "x8 x8 x8 x9 x9 x9 x9");

  Match ai = two_seats(top, "calc-original-1", {{"ai_seats", std::vector<std::int64_t>{1}}});
  play_moves(ai, "draw");
  EXPECT_EQ(ai.game().turn(), 0U);
  play_moves(ai, "S1@2");
  EXPECT_THAT(hand_of(ai, 1), HasSubstr("x9 x9 x9 x9"));
}

TEST(CalcOriginal, AgreesWithEveryLayThatTheProgramJudged) {
  if (original_data("").empty()) GTEST_SKIP() << "the original Calc's data is not here";
  const std::string table = read_file(original_data("legality.csv"));
  int rows = 0;
  for (const std::string_view line : split(trim(table), '\n')) {
    const auto cells = split(trim(line), ',');
    if (cells[0] == "top") continue;
    const bool empty = cells[0] == "empty";
    const std::size_t target = cells[2] == "own" ? 0 : 1;
    if (cells[0] == "S1" && cells[1] == "S1") {
      // The pack has one, so no game gets here.
      calc::SeatView view;
      view.hand = calc::only(calc::kSwapCard);
      view.piles[target].top = calc::kSwapCard;
      view.ones_beat_own_seven = true;
      EXPECT_EQ(view.playable_on(target) != 0, cells[3] == "true");
    } else {
      Match match = two_seats(cat(cells[1], ' ', empty ? "" : cells[0]), "calc-original-1");
      if (!empty) play_moves(match, cat(cells[0], '@', target + 1, " draw"));
      EXPECT_EQ(match.play(move_named(cat(cells[1], '@', target + 1))), cells[3] == "true") << line;
    }
    ++rows;
  }
  EXPECT_EQ(rows, 2380);
}

TEST(CalcOriginal, ReSimulatesEveryGameOfTheProgram) {
  if (original_data("").empty()) GTEST_SKIP() << "the original Calc's data is not here";
  const std::string games = read_file(original_data("games.jsonl"));
  int count = 0;
  for (const std::string_view line : split(trim(games), '\n')) {
    const Report report = verify(line, builtin_games());
    ++count;
    ASSERT_EQ(verdict_of(report), "unproven unsigned")
        << "line " << count << ": " << report.message;
    EXPECT_TRUE(report.finished);
    EXPECT_THAT(line, HasSubstr(cat("\"scores\":[\"", join(report.scores, "\",\""), "\"]")));
  }
  EXPECT_EQ(count, 296);
}

}  // namespace
}  // namespace playproof::test
