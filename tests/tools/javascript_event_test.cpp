// Rules in JavaScript in a tournament and in a season.
#include "common/text.hpp"
#include "tests/support/script_games.hpp"
#include "tests/support/season_process.hpp"

namespace playproof::test {
namespace {

class JavaScriptEvent : public SeasonProcess {
 protected:
  void start_season_of(const std::string& rules) {
    write("game.js", rules);
    write("season.json", replaced(read("season.json"), "calc-1", "game.js"));
    start_server();
  }

  Ran attempt(const std::string& moves) const {
    return run(cat("playproof play --json --key a.key --referee ref.key.pub --rules winter/logs "
                   "--connect ",
                   terminal.text()),
               moves);
  }
};

TEST_F(JavaScriptEvent, ATournamentHidesTheBidsAndItsLogNeedsTheRules) {
  write("auction.js", read_file(source_path("samples/games/auction.js")));
  write("bots/bot.py",
        python_bot("assert message['view']['grid'] and all('move' not in made or made['seat'] == "
                   "message['seat'] for made in message['played'])"));
  write(
      "cup.json",
      R"({"name": "Sample Cup", "rules": "auction.js", "games": 6, "move_time_ms": 30000, "entrants": [
    {"name": "Sample A", "seat": "exec:python3 bots/bot.py"}, {"name": "Sample B", "seat": "bot:random-1"}]})");
  ok("mkdir logs; cp auction.js logs; playproof tournament cup.json --key ref.key --out "
     "logs/cup.jsonl");
  const Ran audited = ok("playproof audit logs --rules logs --json");
  EXPECT_EQ(audited.column("games"), "6");
  const nlohmann::json report = audited.object();
  for (const auto& row : report["standings"]) EXPECT_EQ(row["forfeits"], 0);

  const Ran without = run("playproof audit logs --json");
  EXPECT_EQ(cat(without.column("verdict"), ' ', without.column("reason")),
            "unsupported unknown-rules");
  write("other.js", read("auction.js") + "// Changed.\n");
  const Ran other = run("playproof audit logs --rules other.js --json");
  EXPECT_EQ(cat(other.column("verdict"), ' ', other.column("reason")), "unsupported other-rules");
}

TEST_F(JavaScriptEvent, ASeasonServesItsRulesAndKeepsThemWhenTheFileChanges) {
  start_season_of(counting_rules());
  const auto event = nlohmann::json::parse(ask(web, "GET", "/season.json").body)["events"][0];
  EXPECT_EQ(ask(web, "GET", '/' + event["rules_file"].get<std::string>()).body, counting_rules());
  EXPECT_EQ(attempt("go\nquit\n").status, 3);
  stop_server("KILL");
  write("game.js", counting_rules("score: () => 999,"));
  start_server();
  EXPECT_THAT(attempt("go\ngo\n").column("code"), HasSubstr("PP2-COUNT-3-"));
  ok("playproof season close winter && playproof season backup winter copy && playproof season "
     "restore again copy");
  wait_for_news("has ended");
  const Ran audited =
      ok("playproof audit winter/logs --season --json --referee ref.key.pub --rules winter/logs");
  EXPECT_EQ(audited.objects()[0]["standings"][0]["best"], "3");
  EXPECT_EQ(run("playproof audit winter/logs --season --json").column("verdict"),
            "unsupported unsupported");
}

TEST_F(JavaScriptEvent, RulesThatHangCostNoAttemptAndTheServerGoesOn) {
  start_season_of(counting_rules(
      R"(moves: ["go", "hang"], play(state, move) { while (move === "hang"); state.count++; },)"));
  EXPECT_THAT(attempt("go\nhang\n").err, HasSubstr("rules-failed"));
  for (int allowed = 0; allowed < 2; ++allowed) EXPECT_EQ(attempt("go\ngo\ngo\n").status, 0);
  EXPECT_EQ(run("playproof audit winter/logs --json --rules game.js").column("reason"),
            "missing-close");
}

}  // namespace
}  // namespace playproof::test
