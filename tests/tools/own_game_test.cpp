// Programs that use only the public headers. PLAYPROOF_SAMPLES may name a folder that holds other
// builds of higher-lower, audit-log and rank-thread.
#include <cstdlib>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "common/text.hpp"
#include "tests/support/referee.hpp"
#include "tests/support/relay.hpp"

namespace playproof::test {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;
using ::testing::AllOf;

// The deck of the phrase "sample" is, with no option, 6 2 Q 5 K 4 7 9 8 3 10 A J.
constexpr std::string_view kAllRight = "lhlhlhhllhhl";
constexpr std::string_view kTenRight = "hllhlhhllhhl";
constexpr std::string_view kSixRight = "hhhhhhhhhhhh";

std::string typed(std::string_view guesses) {
  return join(guesses, "", [](char guess) { return guess == 'h' ? "higher\n" : "lower\n"; });
}

class Outsiders : public RefereeProcess {
 protected:
  Outsiders() {
    const char* other = std::getenv("PLAYPROOF_SAMPLES");
    const fs::path built = PLAYPROOF_OUTSIDERS;
    const fs::path samples = other != nullptr ? fs::absolute(other) : built;
    fs::create_directory(path(".bin"));
    for (const char* name : {"higher-lower", "audit-log", "rank-thread"})
      fs::create_symlink(samples / name, path(cat(".bin/", name)));
    for (const char* name : {"take-away", "face-down", "last-stone"})
      fs::create_symlink(built / name, path(cat(".bin/", name)));
  }

  std::string complaint(const std::string& command) const {
    const Ran ran = run(command);
    EXPECT_EQ(ran.status, 2) << command;
    return ran.err;
  }

  // Between two programs: one plays the first legal move, and the other the last.
  Ran run_tournament(const std::string& game) const {
    write("bot.py", R"(import json, sys
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "turn":
        print(message["legal"][int(sys.argv[1])], flush=True)
)");
    write("cup.json", cat(R"({"name": "Sample Cup", "rules": ")", game, R"(", "games": 4,
      "move_time_ms": 30000, "entrants": [{"name": "Sample A", "seat": "exec:python3 bot.py 0"},
                                          {"name": "Sample B", "seat": "exec:python3 bot.py -1"}]})"));
    return ok(game + " tournament cup.json --key ref.key --out cup.log --json");
  }
};

class OwnGame : public Outsiders {
 protected:
  // RefereeProcess runs the program of this name.
  OwnGame() { fs::create_symlink("higher-lower", path(".bin/playproof")); }

  Ran play(std::string_view guesses, const std::string& flags = "") const {
    return ok("higher-lower play --seed sample --out game.json " + flags, typed(guesses));
  }
  std::string earn_code(std::string_view guesses, const std::string& flags = "") const {
    return play(guesses, "--certify --json " + flags).column("code");
  }
};

// Its built-in rival lays only rooks.
class SecretMoves : public Outsiders {
 protected:
  SecretMoves() { fs::create_symlink("face-down", path(".bin/playproof")); }
};

class FullGame : public Outsiders {
 protected:
  FullGame() { fs::create_symlink("last-stone", path(".bin/playproof")); }
};

using OwnLook = Outsiders;
using Embedding = Outsiders;

TEST_F(OwnGame, PlaysInLineMode) {
  const Ran ran = ok("higher-lower play --seed sample --name Sample --out game.json",
                     "up\n" + typed(kSixRight));
  EXPECT_THAT(ran.out, HasSubstr("open: 6\ndeck: 12 hidden cards\nMoves: higher lower\nSample> "));
  EXPECT_THAT(ran.out, HasSubstr("\"up\" is not a move of this game"));
  EXPECT_THAT(ran.out, HasSubstr("1 Sample  6\n"));
  EXPECT_EQ(ok("higher-lower verify game.json --json").column("verdict"), "valid");
}

TEST_F(OwnGame, PlaysInThePlainFullScreen) {
  start("higher-lower play --seed sample");
  wait_for("Play higher-lower");
  press("Enter");
  wait_for("higher-lower set-up");
  press("Up Space s");
  EXPECT_THAT(wait_for("[higher]  lower"), HasSubstr("open: 6"));
  press(join(kAllRight, " ", [](char guess) { return guess == 'h' ? "Enter" : "Right Enter"; }));
  wait_for("PP1-HILO-12-");
  press("q");
  wait_for("exit 0");
}

TEST_F(OwnGame, ResumesItsOwnSavedGameAndListsNoOtherProgramsGames) {
  run("higher-lower play --seed sample", "lower\n");
  ok("take-away play", "two\ntwo\none\n");
  start("higher-lower play");
  wait_for("My games");
  press("Up Up Enter");
  EXPECT_THAT(wait_for("unfinished after 1 move"), Not(HasSubstr("take-away")));
  press("Enter");
  wait_for("open: 2");
}

TEST_F(OwnGame, EarnsACode) {
  const std::string code = earn_code(kAllRight);
  EXPECT_TRUE(code.starts_with("PP1-HILO-12-")) << code;
  EXPECT_THAT(ok("higher-lower code game.json").out, HasSubstr(code));
  EXPECT_EQ(ok("higher-lower verify --certified --json " + code).column("verdict"), "valid");
  EXPECT_EQ(run("higher-lower verify --json " + replaced(code, "-12-", "-13-")).column("reason"),
            "altered-claim");
  EXPECT_EQ(earn_code(kSixRight), "-");
}

TEST_F(OwnGame, RanksAThread) {
  const std::string second = earn_code(kTenRight, "--key b.key --name 'Sample B'");
  const std::string first = earn_code(kAllRight, "--key a.key --name 'Sample A'");
  write("thread.txt", cat("Mine: ", second, "\n\nBeat this: ", first,
                          "\n\nAnd this: ", replaced(second, "-10-", "-99-"), '\n'));
  const Ran ran = run("higher-lower verify --rank thread.txt");
  EXPECT_EQ(ran.status, 1);
  EXPECT_THAT(ran.out, ::testing::ContainsRegex("1 +Sample A +12 .*\n +2 +Sample B +10 "));
  EXPECT_THAT(ran.out, HasSubstr("2 valid, 1 invalid"));
}

TEST_F(OwnGame, StepsAReplayByLines) {
  play(kAllRight);
  EXPECT_THAT(ok("higher-lower replay game.json").out, HasSubstr("12. lower"));
  EXPECT_THAT(ok("higher-lower replay game.json --step", "\n12\nq\n").out,
              AllOf(HasSubstr("After move 1 of 12: Player: lower.\ngoal: 9; right: 1\nopen: 2\n"),
                    HasSubstr("open: J\ndeck: empty\nThe game is over.")));
}

TEST_F(OwnGame, StepsAReplayInTheFullScreen) {
  play(kAllRight);
  start("higher-lower replay game.json --step");
  EXPECT_THAT(wait_for("Move 0 of 12"), HasSubstr("open: 6"));
  press("Right Right");
  EXPECT_THAT(wait_for("Move 2 of 12"), HasSubstr("open: Q"));
  press("End");
  wait_for("Final scores: 12");
  press("q");
  wait_for("exit 0");
}

TEST_F(OwnGame, WritesThePages) {
  const std::string code = earn_code(kAllRight);
  run_tournament("higher-lower");
  ok("higher-lower replay game.json --html replay.html && "
     "higher-lower verify --rank game.json --html rank.html && "
     "higher-lower audit cup.log --html audit.html");
  EXPECT_THAT(read("replay.html"), AllOf(HasSubstr("A certified game of higher-lower"),
                                         HasSubstr("higher-lower verify " + code)));
  EXPECT_THAT(read("rank.html"), HasSubstr("higher-lower verify game.json --rank"));
  EXPECT_THAT(read("audit.html"), HasSubstr("Audit of Sample Cup"));
  EXPECT_EQ(run("grep -iE 'calc[^(]|blackjack' *.html").status, 1);
}

TEST_F(OwnGame, RunsATournamentOfPrograms) {
  const json standings = run_tournament("higher-lower").object()["standings"];
  ASSERT_EQ(standings.size(), 2U);
  for (const json& row : standings) {
    EXPECT_EQ(row["games"], 2);
    EXPECT_EQ(row["forfeits"], 0);
  }
  ok("higher-lower bot check --move-time-ms 30000 'python3 bot.py 0'");
}

TEST_F(OwnGame, RefereesARemotePlayerAndSendsTheLegalMoves) {
  write_event("", "higher-lower");
  start_referee();
  std::vector<std::string> heard;
  {
    const Relay relay(address, [&](const std::string& line) { return heard.emplace_back(line); });
    EXPECT_THAT(ok(connect(relay.address()) + "--key a.key --out game.json", typed(kSixRight)).out,
                HasSubstr("Moves: higher lower"));
  }
  std::size_t turns = 0;
  for (const std::string& line : heard) {
    json message = json::parse(line);
    if (message["type"] != "turn") continue;
    ++turns;
    EXPECT_EQ(message["legal"], json::array({"higher", "lower"}));
  }
  EXPECT_EQ(turns, 12U);
  EXPECT_EQ(ok("higher-lower verify game.json --json --referee ref.key.pub").column("assurance"),
            "refereed");
  const json audit = close_and_audit("--receipt game.json");
  EXPECT_EQ(audit["verdict"], "valid");
  EXPECT_EQ(audit["receipts"][0]["status"], "in-log");
}

TEST_F(OwnGame, Audits) {
  run_tournament("higher-lower");
  EXPECT_EQ(ok("higher-lower audit cup.log --json --referee ref.key.pub").column("verdict"),
            "valid");
  EXPECT_EQ(run("sed 3d cup.log | higher-lower audit - --json").column("verdict"), "invalid");
}

TEST_F(OwnGame, TakesAnOption) {
  EXPECT_THAT(play(kSixRight, "--option goal=3").out,
              ::testing::ContainsRegex("1 Player  [3-8]  wins"));
  EXPECT_THAT(ok("higher-lower verify game.json").out, HasSubstr("higher-lower-1 (goal 3)"));
  EXPECT_THAT(complaint("higher-lower play --option goal=13"), HasSubstr("from 1 to 12"));
  EXPECT_THAT(complaint("higher-lower play --option goal=6 --certify"),
              HasSubstr("--certify locks"));
}

TEST_F(OwnGame, SaysWhatItLacks) {
  EXPECT_EQ(complaint("higher-lower play --seat bot:random-1"),
            "higher-lower: higher-lower-1 has no bot \"random-1\", nor any other built-in bot\n");
  EXPECT_THAT(complaint("higher-lower play calc"), HasSubstr("the games are higher-lower"));
  EXPECT_THAT(ok("higher-lower rules higher-lower").out,
              AllOf(HasSubstr("no bots"), HasSubstr("no written rules")));
}

TEST_F(OwnGame, ItsHelpNamesNoOtherGameOrProgram) {
  ok("for command in '' verify play replay code rules key tournament referee audit bot; do "
     "higher-lower $command --help || exit; done >help; "
     "for kind in man bash zsh; do higher-lower --help-file $kind || exit; done >>help");
  EXPECT_THAT(read("help"), HasSubstr("higher-lower play [OPTIONS]"));
  // The folders of keys and games are shared, and keep their name.
  EXPECT_EQ(run("grep -E '[Cc]alc|[Bb]lackjack|(^|[^/])playproof' help").out, "");
}

TEST_F(OwnLook, WordsLineModeTheRulesAndThePage) {
  EXPECT_THAT(ok("take-away play --out game.json", "two\n2\ntwo\none\n").out,
              AllOf(HasSubstr("Heap: ooooo\n"), HasSubstr("Player 2 took a pair.\nOne is left!"),
                    HasSubstr("Not allowed"), HasSubstr("1 Player 1  1  wins")));
  EXPECT_THAT(ok("take-away rules").out, HasSubstr("Take Away, a race for the last stone"));
  EXPECT_THAT(ok("take-away rules take-away").out, HasSubstr("the last stone wins.\n"));
  ok("take-away replay game.json --html game.html");
  EXPECT_THAT(read("game.html"), HasSubstr("Player 1 took a stone"));
}

TEST_F(OwnLook, TwoPeopleShareTheFullScreen) {
  start("take-away play take-away");
  wait_for("Take Away set-up");
  press("s");
  wait_for("Pass the keyboard to Player 1");
  press("Enter Right Enter");
  EXPECT_THAT(wait_for("Pass the keyboard to Player 2"), ::testing::ContainsRegex("Heap: ooo[^o]"));
  press("Enter Right Enter Enter Enter");
  wait_for("This game has no certified set-up");
}

TEST_F(OwnLook, AGameWithNoCertifiedSetUpHasTournamentsButNoReferee) {
  run_tournament("take-away");
  ok("take-away audit cup.log && take-away bot check --move-time-ms 30000 'python3 bot.py 0'");
  EXPECT_THAT(complaint("take-away play --certify"), HasSubstr("has no certified set-up"));
  write_event("", "take-away");
  EXPECT_THAT(
      complaint("take-away referee event.json --key ref.key --out log --listen 127.0.0.1:0"),
      HasSubstr("a referee plays only a certified set-up"));
}

TEST_F(SecretMoves, ARefereeNamesNoRivalsMoveUntilTheEndAndTheWinEarnsACode) {
  write_event("", "face-down");
  start_referee();
  std::vector<std::string> heard;
  std::string code;
  {
    const Relay relay(address, [&](const std::string& line) { return heard.emplace_back(line); });
    const Ran ran =
        ok(connect(relay.address()) + "--key a.key --json --out game.json", "king\npawn\nking\n");
    EXPECT_THAT(ran.out, HasSubstr("Bot 2 moved."));
    code = ran.column("code");
  }
  json played = json::array();
  for (const std::string& line : heard) {
    const json message = json::parse(line);
    if (message["type"] == "turn") played.push_back(message["played"]);
  }
  EXPECT_EQ(played, json::parse(R"([[], [{"seat": 1, "move": "king"}, {"seat": 2}],
                                    [{"seat": 1, "move": "pawn"}, {"seat": 2}]])"));
  EXPECT_EQ(json::parse(read("game.json"))["moves"].dump(),
            R"(["king","rook","pawn","rook","king","rook"])");
  EXPECT_THAT(code, ::testing::StartsWith("PP2-DOWN-2-"));
  write("thread", cat("Mine: <b>", lower_ascii(code), "</b>\nand ", replaced(code, "PP2", "PP1"),
                      "\nand ", replaced(code, "-2-", "-3-"), "\nand ", code.substr(0, 90), '\n'));
  EXPECT_EQ(run("face-down verify thread --json --referee ref.key.pub").column("reason"),
            "ok garbled altered-claim cut-off");
  EXPECT_EQ(close_and_audit("--receipt game.json")["verdict"], "valid");
}

TEST_F(SecretMoves, AGameGoesOnAfterThePlayerAndTheRefereeHaveBothStopped) {
  write_event("", "face-down");
  start_referee();
  EXPECT_EQ(run(connect() + "--key a.key --out game.json", "king\n").status, 3);
  stop_referee("KILL");
  start_referee("--resume");
  EXPECT_EQ(ok(connect() + "--key a.key --json --resume game.json", "pawn\npawn\n")
                .object()["scores"]
                .dump(),
            R"(["1","2"])");
}

TEST_F(SecretMoves, AProgramAndALocalPlayerLearnThemOnlyAtTheEnd) {
  write("bot.py", python_bot());
  ok("face-down bot check 'python3 bot.py' --games 2 --move-time-ms 30000 --trace trace");
  std::size_t seat = 0;
  std::size_t own_moves = 0;
  std::vector<std::size_t> at_ends;
  for (const std::string& line : lines_of(read("trace"))) {
    const json message = json::parse(line);
    if (message["type"] == "start") seat = message["seat"];
    if (message["type"] == "end") at_ends.push_back(message["played"].size());
    if (message["type"] != "turn") continue;
    for (const json& move : message["played"]) {
      EXPECT_EQ(move, json({{"seat", seat}, {"move", "pawn"}}));
      ++own_moves;
    }
  }
  EXPECT_EQ(own_moves, 4U);
  EXPECT_THAT(at_ends, ::testing::ElementsAre(6, 6));
  EXPECT_THAT(
      run("face-down play --certify", "king\nking\n").out,
      AllOf(HasSubstr("Player: king."), HasSubstr("Bot 2 moved."), Not(HasSubstr(": rook"))));
}

TEST_F(FullGame, ItsRulesKeepWhatTheyWereMadeWith) {
  EXPECT_THAT(ok("STONES=2 last-stone play --certify", "two\n").out, HasSubstr("PP1-STONE-1-"));
  EXPECT_EQ(run("STONES=5 last-stone play --certify", "two\n").status, 3);
}

TEST_F(FullGame, HasAReview) {
  ok("last-stone play --certify --out game.json", "one\ntwo\n");
  EXPECT_THAT(
      ok("last-stone replay game.json --review").out,
      AllOf(HasSubstr("Move 1: 1 stone. Better: 2 stones, by a sure win."), HasSubstr("Exact.")));
  EXPECT_THAT(ok("last-stone replay game.json --review --lang ko").out,
              AllOf(HasSubstr("돌 2개"), HasSubstr("확실한 승리"), HasSubstr("Exact.")));
}

TEST_F(FullGame, ItsCostlyBotIsReplayedOnlyInAFileThatIsNamed) {
  ok("mkdir games && last-stone play --seat bot:perfect-1 --seat bot:timid-1 --out games/a.json && "
     "last-stone play --seat bot:timid-1 --seat bot:timid-1 --out games/b.json");
  EXPECT_EQ(run("last-stone verify --json games/a.json games").column("reason"),
            "ok past-limit ok");
}

TEST_F(FullGame, GivesItsReasonsAndWordsInKorean) {
  const std::string moves = "one\none\ntwo\none\n";
  EXPECT_THAT(ok("last-stone play --certify", moves).out,
              AllOf(HasSubstr("2 stones cannot be taken from 1"), HasSubstr("Take one or two.")));
  EXPECT_THAT(ok("last-stone play --certify --lang ko", moves).out,
              AllOf(HasSubstr("돌 1개에서 2개를 가져갈 수 없습니다"),
                    HasSubstr("한 개나 두 개를 가져가세요."), Not(HasSubstr("Not allowed"))));
  EXPECT_THAT(complaint("last-stone play --option size=3 --lang ko"),
              HasSubstr("이 게임에는 옵션이 없습니다"));
  EXPECT_THAT(ok("last-stone rules --lang ko").out, HasSubstr("마지막 돌"));
  EXPECT_THAT(ok("last-stone rules last-stone --lang ko").out, HasSubstr("사람이 이깁니다."));
}

TEST_F(FullGame, ARemoteSeatHasItsBotsAndReasonsAndRanksByWins) {
  write_event(R"("roster": "players.txt", "attempts": 2)", "last-stone");
  start_referee();
  EXPECT_THAT(ok(connect() + "--key a.key --seat bot:perfect-1").out, HasSubstr("PP1-STONE-1-"));
  EXPECT_THAT(ok(connect() + "--key b.key --lang ko", "one\none\ntwo\none\n").out,
              HasSubstr("돌 1개에서 2개를 가져갈 수 없습니다"));
  const json audit = close_and_audit();
  EXPECT_EQ(audit["verdict"], "valid");
  EXPECT_THAT(audit.dump(), HasSubstr("wins-1"));
}

TEST_F(FullGame, ABadCodeWordIsAMessageAndNoAbort) {
  EXPECT_THAT(complaint("CODE_WORD=my-game take-away rules"),
              HasSubstr("code_word must be 1 to 16 capital letters"));
}

TEST(OwnRules, MayNotCertifyACostlyBot) {
  Rules copy = rules();
  copy.certified->bots[0] = "search-1";
  EXPECT_THROW(Registry().add(copy), std::invalid_argument);
}

TEST_F(Embedding, AShortProgramAuditsALog) {
  const std::string log = read_file(source_path("samples/event.jsonl"));
  EXPECT_THAT(ok("audit-log", log).out, HasSubstr("1. Greedy 53\n2. Sample bot 40\n"));
  EXPECT_EQ(run("sed 3d | audit-log", log).status, 1);
}

TEST_F(Embedding, AShortProgramRanksAThread) {
  EXPECT_THAT(ok("rank-thread", read_file(source_path("samples/thread.txt"))).out,
              AllOf(HasSubstr("thread:16: invalid\n"), HasSubstr("1. Sample B 24\n")));
}

}  // namespace
}  // namespace playproof::test
