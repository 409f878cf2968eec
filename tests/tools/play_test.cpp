#include <nlohmann/json.hpp>

#include "tests/support/sandbox.hpp"

namespace playproof::test {
namespace {

class Play : public Sandbox {
 protected:
  // A shared deal that the player can win, and the lines to type to do so.
  static std::pair<std::string, std::string> winning_script() {
    for (int number = 0;; ++number) {
      Header header = certified(0, key_of(1));
      header.deal = SharedDeal{cat("day-", number)};
      Match match(rules(), header);
      std::string lines;
      for (match.play_bots(); !match.game().over(); match.play_bots()) {
        const Move move = match.ask(usual_bot(rules()));
        lines += rules().moves[move] + "\r\n";
        match.play(move);
      }
      if (match.game().won(0)) return {cat("day-", number), lines};
    }
  }

  nlohmann::json moves_in(const std::string& file) const {
    return nlohmann::json::parse(read(file))["moves"];
  }
};

TEST_F(Play, APersonWinsACodeThatVerifiesAndConverts) {
  const auto [phrase, lines] = winning_script();
  const Ran game =
      ok("playproof play calc --certify --name 민지 --plain --json --seed " + phrase, lines);
  const std::string code = game.column("code");
  EXPECT_EQ(game.column("winners"), "[1]");
  EXPECT_THAT(game.column("file"), HasSubstr("home/.local/share/playproof/games/"));
  EXPECT_EQ(ok(cat("playproof verify --json --certified --seed ", phrase, ' ', code))
                .column("claimed_name"),
            "민지");
  ok(cat("playproof replay ", code, " --out copy.json"));
  EXPECT_EQ(read("copy.json"), read_file(game.column("file")));
  EXPECT_EQ(ok("playproof code copy.json").out, code + '\n');
  EXPECT_EQ(ok("playproof replay copy.json --json").column("scores"), game.column("scores"));
}

TEST_F(Play, AMistakeIsExplainedAskedAgainAndNotRecorded) {
  const Ran game = ok("playproof play calc --seat human:A --seat human:B --out game.json",
                      "drwa\nx12@1\nx5\nx5@9\nx5@3\n\n" + repeated("draw\n", 113));
  for (const char* words : {"\"drwa\" is not a move", "\"x12\" is not a card",
                            "x5 needs a seat from 1 to 2", "there is no seat 3"}) {
    EXPECT_THAT(game.out, HasSubstr(words));
  }
  EXPECT_EQ(moves_in("game.json"), nlohmann::json(std::vector<std::string>(113, "draw")));
  ok("playproof verify game.json");
}

TEST_F(Play, ALostOrCasualGameEarnsNoCode) {
  write("lost.json", file_of(certified_game(false, key_of(1))));
  const Ran lost = run("playproof code lost.json");
  EXPECT_EQ(lost.status, 3);
  EXPECT_EQ(lost.out, "");
  EXPECT_THAT(lost.err, HasSubstr("did not win"));
  EXPECT_EQ(ok("playproof play calc --seat bot:greedy-1 --seat bot:greedy-1 --out bots.json --json")
                .column("code"),
            "-");
  EXPECT_THAT(run("playproof code bots.json").err, HasSubstr("certified"));
}

TEST_F(Play, AnUnfinishedGameIsUnprovenAndResumesToTheSameEnd) {
  const std::string start = "playproof play calc --seed x --seat human --seat bot:random-1 --out ";
  ok(start + "whole.json", repeated("draw\n", 200));
  EXPECT_EQ(run(start + "parts.json", repeated("draw\n", 5)).status, 3);
  EXPECT_EQ(run("playproof verify parts.json --json").column("reason"), "unfinished");
  EXPECT_EQ(run("playproof code parts.json").status, 3);
  key_of(9).save(path("other.key"));
  EXPECT_THAT(run("playproof play --resume parts.json --key other.key").err,
              HasSubstr("begun with the key"));
  ok("playproof play --resume parts.json", repeated("draw\n", 200));
  EXPECT_EQ(moves_in("parts.json"), moves_in("whole.json"));
  ok("playproof verify parts.json");
}

TEST_F(Play, AGameIsNeverLostToABadPath) {
  const std::string bots = "playproof play calc --json --certify --seat bot:greedy-1 --out ";
  const Ran refused = run(bots + "no/such/folder.json");
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("cannot write no/such/folder.json"));
  EXPECT_EQ(refused.out, "") << "it must refuse before the game";

  const Ran full = ok(bots + "/dev/full");
  EXPECT_THAT(full.err, HasSubstr("No space left"));
  ok("playproof verify " + full.column("file"));

  const Ran nowhere = run(
      cat("(ulimit -f 0; ", bots, "game.json 2>&1) | sed -n '/^{$/,/^}$/p' | playproof verify -"));
  EXPECT_EQ(nowhere.status, 0) << nowhere.out;
}

TEST_F(Play, AReplayThatIsWrittenOverIsKept) {
  const std::string earlier = file_of(certified_game(true, key_of(1)));
  write("game.json", earlier);
  ok("playproof play calc --certify --seat bot:greedy-1 --out game.json");
  EXPECT_EQ(ok("cat home/.local/share/playproof/games/*").out, earlier);
}

TEST_F(Play, WrongSetUpsAreRefusedBeforeAnythingIsWritten) {
  for (const char* flags :
       {"chess", "calc --seat human", "calc --seat human --seat bot:clever-1",
        "calc --seat robot --seat human", "calc --certify --seat human --seat human",
        "calc --name $'a\\e[2J'", "calc --seed ''", "calc --resume x.json"}) {
    const Ran ran = run(cat("playproof play --out game.json ", flags));
    EXPECT_EQ(ran.status, 2) << flags;
    EXPECT_THAT(ran.err, Not(HasSubstr("\x1b")));
  }
  EXPECT_EQ(ok("ls").out, "");
}

TEST_F(Play, OptionSetsWhatTheGamesOwnFlagSets) {
  const std::string play = "playproof play blackjack --seat bot:basic-1 --seed x ";
  ok(play + "--out option.json --option rounds=3 --option shuffle=classic");
  EXPECT_EQ(nlohmann::json::parse(read("option.json"))["options"].dump(),
            R"({"rounds":3,"shuffle":"classic"})");
  ok(play + "--out flag.json --rounds 3 --option shuffle=classic");
  EXPECT_EQ(moves_in("option.json"), moves_in("flag.json"));
  ok("playproof verify option.json");
}

TEST_F(Play, AWrongOptionIsRefusedWithItsReason) {
  for (const auto& [flags, words] : std::map<std::string, std::string>{
           {"--option rounds", "is not NAME=VALUE"},
           {"--option 'rounds=[1,x]'", "is not NAME=VALUE"},
           {"--option rounds=0", "from 1 to 10000"},
           {"--option rounds=many", "must be a whole number"},
           {"--option colour=red", "there is no option \"colour\""},
           {"--option rounds=3 --option rounds=4", "given twice"},
           {"--option rounds=3 --rounds 4", "given twice"},
           {"--option rounds=3 --certify", "--certify locks the set-up"}}) {
    const Ran ran = run("playproof play blackjack --out game.json " + flags);
    EXPECT_EQ(ran.status, 2) << flags;
    EXPECT_THAT(ran.err, HasSubstr(words));
  }
  EXPECT_EQ(ok("ls").out, "");
}

TEST_F(Play, ARuleSetsNameStartsThatRuleSet) {
  for (const std::string name : {"calc-1", "calc-original-1"}) {
    ok(cat("playproof play ", name, " --seat bot:random-1 --seat bot:random-1 --out ", name));
    EXPECT_EQ(nlohmann::json::parse(read(name))["rules"], name);
  }
  const Ran unknown = run("playproof play calc-9");
  EXPECT_EQ(unknown.status, 2);
  EXPECT_THAT(unknown.err, HasSubstr("there is no game \"calc-9\""));
}

TEST_F(Play, APileAboveTwoToTheSixtyFourIsExactInTheFileAndOnScreen) {
  // All four seats lay every × from 3 to 9 on pile 1.
  Match match(rules(), listed("calc-1", 4,
                              {"x9 x9 x9 x9 x8 x8 x7 x7 x7 x7 x8 x8 x6 x6 x6 x6 +0 +0 +0 +0 "
                               "x5 x5 x5 x5 x4 x4 -0 -0 -0 -0 x4 x4 x3 x3 x3 x3"}));
  play_moves(match,
             "x9@1 x8@1 x5@1 x4@1 x9@1 x8@1 x5@1 x4@1 x9@1 x6@1 x5@1 x3@1 x9@1 x6@1 x5@1 x3@1 "
             "x8@1 x6@1 x4@1 x3@1 x8@1 x6@1 x4@1 x3@1 " +
                 repeated("x7@1 draw draw draw ", 3) + "x7@1");
  write("big.json", file_of(match.finish(kNoon)));
  const std::string exact = "1083757582048296960005";  // (9! / 2)^4 + 5
  EXPECT_THAT(read("big.json"), HasSubstr(exact));
  EXPECT_THAT(run("playproof verify --json " + forge_code(match.finish(kNoon))).column("scores"),
              HasSubstr(exact));
  EXPECT_THAT(ok("playproof replay big.json").out, HasSubstr(exact + "  wins"));
  EXPECT_THAT(ok("playproof replay big.json --json").column("scores"), HasSubstr(exact));
}

TEST_F(Play, ReplayShowsAPositionAndStopsAtAFault) {
  Match match(rules(), listed("calc-1", 2, {"+2 +5"}));
  play_moves(match, "+2@1 draw +5@1");
  Record record = match.record();
  write("part.json", file_of(record));
  EXPECT_THAT(run("playproof replay part.json --at 3").out, HasSubstr("pile +2 +5 = 7"));
  EXPECT_EQ(run("playproof replay part.json --at 4").status, 2);
  EXPECT_EQ(run("playproof replay part.json --json").column("finished"), "false");
  record.moves.push_back(move_named("x9@1"));
  write("bad.json", file_of(record));
  const Ran bad = run("playproof replay bad.json --json");
  EXPECT_EQ(cat(bad.column("reason"), ' ', bad.column("move"), ' ', bad.status),
            "illegal-move 4 1");
}

TEST_F(Play, RulesAreListedAndPrinted) {
  EXPECT_THAT(ok("playproof rules --json").column("rules"), HasSubstr("calc-1 calc-original-1"));
  EXPECT_THAT(ok("LC_ALL=C playproof rules calc").out, HasSubstr("+, - and x"));
  EXPECT_EQ(run("playproof rules chess").status, 2);
}

}  // namespace
}  // namespace playproof::test
