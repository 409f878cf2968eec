// Playing through the C interface's requests, public and private.
#include "libverify/crypto/crypto.hpp"
#include "tests/support/sandbox.hpp"
#include "tools/api/match.hpp"
#include "tools/api/play.hpp"
#include "tools/games/builtin.hpp"

namespace playproof::test {
namespace {

using nlohmann::json;

class ApiMatch : public Sandbox {
 protected:
  json begin(const std::string& game, const json& seed = nullptr) {
    return match.answer("begin",
                        {{"game", game}, {"key", key}, {"name", "Sample"}, {"seed", seed}});
  }

  json play(const json& move) { return match.answer("play", {{"move", move}}); }

  std::string refusal(std::string_view ask, const json& request) {
    try {
      return match.answer(ask, request).dump();
    } catch (const Mistake& mistake) {
      return cat("refused: ", mistake.what());
    }
  }

  const Catalogue catalogue{builtin_games(), builtin_entries()};
  const Voice english;
  const std::string key = secret_key_file(key_of(1), std::nullopt);
  api::Match match{catalogue, english};
};

TEST_F(ApiMatch, TellsEveryMoveOnceAndOnlyAWinEarnsACode) {
  std::set<bool> results;
  for (int seed = 0; seed < 200 && results.size() < 2; ++seed) {
    json turn = begin("blackjack", cat("sample ", seed));
    std::size_t told = turn["played"].size();
    while (turn["over"] == false) {
      const json& legal = turn["legal"];
      turn = play(std::count(legal.begin(), legal.end(), "stand") > 0 ? json("stand") : legal[0]);
      told += turn["played"].size();
    }
    EXPECT_EQ(turn["legal"], json::array());
    const json end = match.answer("finish", {});
    const Report report = verify(end["file"].get<std::string>(), builtin_games());
    ASSERT_EQ(report.verdict, Verdict::kValid);
    EXPECT_TRUE(report.record->header.certified);
    EXPECT_EQ(report.record->header.seats[0].name, "Sample");
    EXPECT_EQ(report.record->moves.size(), told);
    EXPECT_EQ(turn["scores"][0], format_score(report.scores[0]));
    EXPECT_EQ(end["code"], report.won() ? json(code_of(*report.record)) : json());
    EXPECT_EQ(end.value("no_code", ""), report.won() ? "" : "Only a win earns a code.");
    results.insert(report.won());
  }
  EXPECT_EQ(results.size(), 2);
  EXPECT_EQ(refusal("play", {{"move", "stand"}}), "refused: that game is over");
}

TEST_F(ApiMatch, ShowsWhatABotIsShown) {
  const json turn = begin("calc", "sample");
  write("me.key", key);
  write("bot.py", python_bot());
  write("bot.sh", "tee -a lines | python3 bot.py");
  ok("playproof play calc --certify --seed sample --name Sample --key me.key --no-sandbox "
     "--seat 'exec:sh bot.sh'");
  const json first = ok("grep -m1 '\"turn\"' lines").object();
  for (const char* field : {"view", "legal", "played"}) EXPECT_EQ(turn[field], first[field]);
}

TEST_F(ApiMatch, AWrongRequestIsExplainedAndChangesNothing) {
  EXPECT_THAT(refusal("finish", {}), HasSubstr("no match has begun"));
  const json turn = begin("calc", "sample");
  const json before = match.answer("finish", {});
  EXPECT_THAT(refusal("begin", {{"game", "calc"}}), HasSubstr("needs a string in \"key\""));
  EXPECT_THAT(refusal("begin", {{"game", "chess"}, {"key", key}}), HasSubstr("chess"));
  EXPECT_THAT(refusal("play", {{"move", 3}}), HasSubstr("needs a string in \"move\""));
  EXPECT_THAT(refusal("play", {{"move", "fly"}}), HasSubstr("\"fly\" is no move of this game"));
  Match same(rules(), verify(before["file"].get<std::string>(), builtin_games()).record->header);
  same.play_bots();
  Move illegal = 0;
  while (std::ranges::count(legal_moves(same.view()), illegal) > 0) ++illegal;
  EXPECT_EQ(refusal("play", {{"move", rules().moves[illegal]}}),
            "refused: " + Message(same.view().why_illegal(illegal)).english());
  EXPECT_EQ(match.answer("finish", {}), before);
}

TEST_F(ApiMatch, TheProgramGoesOnWithAnUnfinishedGame) {
  play(begin("calc")["legal"][0]);
  const json end = match.answer("finish", {});
  EXPECT_EQ(end["code"], nullptr);
  EXPECT_EQ(end["no_code"], "Only a finished game earns a code.");
  write("me.key", key);
  write("game.json", end["file"].get<std::string>());
  ok("playproof play --resume game.json --key me.key --seat bot:greedy-1");
  EXPECT_EQ(verify(read("game.json"), builtin_games()).verdict, Verdict::kValid);
}

TEST_F(ApiMatch, ThePageGetsThePositionAfterEachBotsMove) {
  const PageStyle style{&catalogue, &english};
  const json plan = json::parse(R"({"game": "calc-1", "certify": true, "shuffleOrder": false,
      "phrase": "sample", "seats": [{"kind": "human", "name": "Sample"}], "options": []})");
  api::LocalTable table(style);
  json answer = table.answer("table-begin", {{"plan", plan}, {"key", key}, {"time", kNoon}});
  json steps = answer["steps"];
  for (json turn; !(turn = table.answer("table-turn", answer)).contains("ending");) {
    const auto is_legal = [](const json& offer) {
      return offer["problem"].get<std::string>().empty();
    };
    const json move =
        (*std::find_if(turn["offers"].begin(), turn["offers"].end(), is_legal))["move"];
    // As after a reload.
    answer = api::LocalTable(style).answer(
        "table-move", {{"file", answer["file"]}, {"move", move}, {"key", key}, {"time", kNoon}});
    steps.insert(steps.end(), answer["steps"].begin(), answer["steps"].end());
  }
  const Report report = verify(answer["file"].get<std::string>(), builtin_games());
  ASSERT_EQ(report.verdict, Verdict::kValid);
  Timeline timeline(*report.record, rules());
  ASSERT_EQ(steps.size(), timeline.moves().size());
  for (std::size_t made = 0; made < steps.size(); ++made) {
    EXPECT_EQ(steps[made]["seat"], timeline.moves()[made].seat);
    json scores;
    for (const Score score : timeline.after(made + 1, 0).scores)
      scores.push_back(format_score(score));
    EXPECT_EQ(steps[made]["after"]["scores"], scores);
  }
}

}  // namespace
}  // namespace playproof::test
