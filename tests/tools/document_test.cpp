// What a report says to a person, on a page and in a forum.
#include <nlohmann/json.hpp>

#include "tests/support/logs.hpp"
#include "tests/support/sandbox.hpp"
#include "tools/kit/report/forum.hpp"

namespace playproof::test {
namespace {

class ReportPage : public Sandbox {
 protected:
  nlohmann::json data_of(const std::string& command) const {
    run(cat("playproof ", command, " --html page.html"));
    const std::string page = read("page.html");
    const std::size_t start = page.find("id=\"data\">") + 10;
    return nlohmann::json::parse(page.substr(start, page.find('<', start) - start));
  }
  nlohmann::json replay_of(const Record& record) const {
    write("game.json", file_of(record));
    return data_of("replay game.json");
  }
  // The first game of the quick bot in every seat that passes the test.
  template <typename Test>
  static Record first_game(std::string_view rules_name, Test is_wanted) {
    for (std::uint64_t number = 0;; ++number) {
      Record record = play_and_seal(certified(number, key_of(1), rules_name), key_of(1));
      if (is_wanted(record.ending->scores)) return record;
    }
  }
};

TEST_F(ReportPage, AVerdictHasItsNameItsScoreAndItsCodeAsItIsSpelled) {
  for (const char* rules_name : {"calc-1", "blackjack-1"}) {
    const Record win = certified_game(true, key_of(1), 0, rules_name);
    const std::string code = code_of(win);
    const std::string score = format_score(win.ending->scores[0]);
    const std::string fake = replaced(code, '-' + score + '-', "-99999-");
    write("thread", cat(code, '\n', fake, '\n'));
    const nlohmann::json items = data_of("verify thread")["parts"][0]["items"];
    EXPECT_EQ(items[0]["code"], code);
    EXPECT_EQ(items[0]["name"], "민지");
    EXPECT_EQ(items[0]["score"], score);
    EXPECT_EQ(items[1]["code"], fake);
    EXPECT_FALSE(items[1].contains("name") || items[1].contains("score"));
  }
}

TEST_F(ReportPage, NamesThatDifferLookDifferentOnceTheyAreCut) {
  Header header = certified_game(true, key_of(1)).header;
  header.seats[0].name = "Sample Strategy Bot v1";
  header.seats[1].name = "Sample Strategy Bot v2";
  header.seats[2].name = "Sample Strategy A of the club";
  header.seats[3].name = "Sample Strategy B of the club";
  EXPECT_THAT(replay_of(Match(rules(), header).record())["game"]["shortNames"].get<Lines>(),
              ::testing::ElementsAre("Sample Str…ot v1", "Sample Str…ot v2", "Sample Str…club (3)",
                                     "Sample Str…club (4)"));
}

TEST_F(ReportPage, ABotThatLosesAtBlackjackIsSaidToLose) {
  Manifest manifest = sample_manifest(false);
  manifest.rules = "blackjack-1";
  manifest.table = 1;
  manifest.scoring = Scoring::kMean;
  manifest.entrants = {{"Sample A", "random-1"}, {"Sample B", "random-1"}};
  const Organiser organiser(manifest);
  std::uint64_t slot = 1;
  while (!check(organiser.game(slot)).winners.empty()) ++slot;
  EXPECT_THAT(replay_of(organiser.game(slot))["ending"]["text"].get<std::string>(),
              ::testing::ContainsRegex("^Game over. Sample . loses with"));
}

TEST_F(ReportPage, ATieInCalcNamesTheRule) {
  for (const bool tied : {true, false}) {
    const Record game = first_game("calc-1", [&](const std::vector<Score>& scores) {
      return (std::ranges::count(scores, std::ranges::max(scores)) > 1) == tied;
    });
    EXPECT_EQ(replay_of(game)["ending"]["working"].back() ==
                  "A tie for the win goes to the seat that comes first in turn order.",
              tied);
  }
}

TEST(ForumText, NamesTheEventAndTheVerdictAboveTheStandings) {
  const Organiser organiser(sample_manifest(false));
  Lines lines = organiser.closed(organiser.open_log());
  lines.erase(lines.begin() + 3);
  const Voice voice;
  EXPECT_THAT(forum_text(audit_document("log", audit_of(lines), {&voice}), voice),
              ::testing::StartsWith("Sample Cup: calc-1, 7 games\n"
                                    "invalid (game-missing): This log is false as it stands.\n\n"
                                    "Provisional standings, from the sound games only\n1. "));
  lines.erase(lines.begin());
  EXPECT_EQ(forum_text(audit_document("log", audit_of(lines), {&voice}), voice), "");
}

}  // namespace
}  // namespace playproof::test
