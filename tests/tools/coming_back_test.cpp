// Playing again, what is remembered, the daily challenge and one's own games.
#include <nlohmann/json.hpp>

#include "common/text.hpp"
#include "tests/support/terminal.hpp"

namespace playproof::test {
namespace {

class ComingBack : public Terminal {
 protected:
  static constexpr const char* kFolder = "home/.local/share/playproof/games";

  std::string saved(const std::string& field) const {
    return run(cat("playproof verify --json ", kFolder)).column(field);
  }

  // Games 1 to 5: two wins, a loss, a win at Blackjack, and one that is unfinished.
  std::vector<Record> fill_folder() const {
    std::vector<Record> games{certified_game(true, key_of(1)), certified_game(true, key_of(1), 50),
                              certified_game(false, key_of(1), 0, "calc-1", "Sample"),
                              certified_game(true, key_of(1), 0, "blackjack-1")};
    games.push_back(sealed({.header = certified(9, key_of(1))}, key_of(1)));
    for (std::size_t index = 0; index < games.size(); ++index)
      write(cat(kFolder, '/', index, "-calc-1-a.json"), file_of(games[index]));
    return games;
  }
};

TEST_F(ComingBack, TheEndScreenReviewsAndPlaysAgainOnAFreshDeal) {
  start("playproof play calc --certify --name 민지 --out first.json");
  for (const bool again : {true, false}) {
    wait_for("Your turn, 민지");
    press(repeated("d ", 93));
    wait_for("Game over");
    if (again) press("a");
  }
  press("r");
  wait_for("These figures are estimates");
  press("Enter q");
  wait_for("Game over");
  press("q");
  wait_for("exit 0");
  const auto first = nlohmann::json::parse(read("first.json"));
  const auto second = nlohmann::json::parse(ok(cat("cat ", kFolder, "/*")).out);
  EXPECT_EQ(first["seats"], second["seats"]);
  EXPECT_NE(first["deal"], second["deal"]);
  EXPECT_EQ(ok(cat("playproof verify --certified --json first.json ", kFolder)).column("verdict"),
            "valid valid");
}

TEST_F(ComingBack, TheNameAndTheSetUpAreRememberedForAPersonAndNotForAScript) {
  start("playproof play calc --name 민지");
  wait_for("Calc set-up");
  press("Down Down Right");
  wait_for("bot search-1");
  press("s");
  wait_for("Your turn, 민지");
  press("q");
  wait_for("exit 3");

  start("playproof play");
  wait_for("My games");
  press("Enter");
  EXPECT_THAT(wait_for("Calc set-up"),
              ::testing::ContainsRegex("person +> +민지 *\n +Seat 2 +< bot search-1"));
  start("playproof play calc --certify");
  wait_for("Your turn, 민지");
  const std::string scripted = run("playproof play calc --out script.json").out;
  EXPECT_THAT(scripted, HasSubstr("Player> "));
  EXPECT_THAT(read("script.json"), Not(HasSubstr("search-1")));

  const std::string file = "home/.config/playproof/set-up/calc-1.json";
  write(file, replaced(read(file), "bot:search-1", "exec:touch ran"));
  start("playproof play calc");
  EXPECT_THAT(wait_for("Calc set-up"), Not(HasSubstr("search-1")));
  press("q");
  EXPECT_THAT(wait_for("exit 0"), HasSubstr("calc-1.json is not used"));
}

TEST_F(ComingBack, TheDailyChallengeIsTheSharedDealOfTheDateInUtc) {
  const auto today = [&] { return std::string(trim(ok("date -u +%F").out)); };
  const std::string before = today();
  // At any hour, one of these zones has another date.
  for (const char* zone : {"EAST-14", "WEST+12"})
    ok(cat("TZ=", zone, " playproof play blackjack --daily --seat bot:basic-1"));
  start("playproof play");
  wait_for("Daily challenge: Calc");
  press("Down Down Enter");
  EXPECT_THAT(wait_for("[x] Certify"), HasSubstr("shared deal \"20"));
  press("Enter");
  wait_for("Your turn");
  const std::string seeds = saved("seed");
  EXPECT_THAT(
      split(seeds, ' '),
      ::testing::AllOf(::testing::SizeIs(3), ::testing::Each(::testing::AnyOf(before, today()))));
  EXPECT_EQ(saved("certified"), "true true true");
  EXPECT_EQ(run("playproof play calc --daily --seed 1").status, 2);
}

TEST_F(ComingBack, GamesListsFiltersAndAddsUp) {
  EXPECT_THAT(ok("playproof games").err, HasSubstr("There are no games"));
  const std::vector<Record> games = fill_folder();
  const Ran all = ok("playproof games --json");
  EXPECT_EQ(all.column("game"), "1 2 3 4 5");
  EXPECT_EQ(all.objects()[0]["names"][0], "민지");
  EXPECT_EQ(all.objects()[0]["scores"][0], format_score(games[0].ending->scores[0]));
  EXPECT_EQ(all.objects()[0]["winners"], nlohmann::json({1}));
  EXPECT_EQ(ok("playproof games --won --json").column("game"), "1 2 4");
  EXPECT_EQ(ok("playproof games --lost --json").column("game"), "3");
  EXPECT_EQ(ok("playproof games --player 'Bot 2' --json").column("game"), "1 2 3 5");
  EXPECT_EQ(ok("playproof games --player Sample --won --json").out, "");

  const std::size_t best = games[1].ending->scores[0] > games[0].ending->scores[0] ? 1 : 0;
  EXPECT_THAT(ok("playproof games").out,
              HasSubstr(cat("Calc, certified: won 2 of 3 (67%), best ",
                            games[best].ending->scores[0], "; see game ", best + 1)));
  EXPECT_EQ(ok(cat("playproof code --game 2 ", kFolder)).out, code_of(games[1]) + '\n');
  EXPECT_THAT(run(cat("playproof replay --game 6 ", kFolder)).err, HasSubstr("has no game 6"));

  write(cat(kFolder, "/9-calc-1-a.json"), file_of(games[0]).substr(0, 100));
  const Ran damaged = run("playproof games --json");
  EXPECT_EQ(damaged.status, 3);
  EXPECT_EQ(damaged.column("game"), "1 2 3 4 5");
  EXPECT_THAT(damaged.err, HasSubstr("9-calc-1-a.json is not listed"));
}

TEST_F(ComingBack, MyGamesOpensAPersonalBest) {
  const std::vector<Record> games = fill_folder();
  start("playproof play");
  wait_for("My games");
  press("Up Up Enter");
  wait_for("Calc, certified: won 2 of 3");
  press("Down Enter End");
  wait_for(
      cat("Final scores: ", std::max(games[0].ending->scores[0], games[1].ending->scores[0]), ','));
}

}  // namespace
}  // namespace playproof::test
