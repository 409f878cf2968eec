// What a bot's author uses: `bot check`, `bot compare`, and a program's standard error in `play`.
#include <nlohmann/json.hpp>

#include "tests/support/logs.hpp"
#include "tests/support/sandbox.hpp"

namespace playproof::test {
namespace {

class BotCheck : public Sandbox {};
class BotCompare : public Sandbox {};
class ProgramInPlay : public Sandbox {};

TEST_F(BotCheck, SaysWhatIsWrong) {
  ok("playproof bot check " + shell_word("python3 " + shell_word(source_path("samples/bot.py"))));
  const auto advice = [&](const std::string& program) {
    write("bot.py", program);
    const Ran ran = run("playproof bot check 'python3 -E bot.py' --game calc --move-time-ms 500");
    EXPECT_EQ(ran.status, 1);
    return ran.err + ran.out;
  };
  EXPECT_THAT(advice(replaced(python_bot(), ", flush=True", "")), HasSubstr("flush the output"));
  EXPECT_THAT(advice(python_bot("1 / 0")), HasSubstr("| ZeroDivisionError"));
  EXPECT_THAT(advice(python_bot("message['legal'][0] = '\"draw\"'")),
              HasSubstr("one item of \"legal\" bare"));
  EXPECT_THAT(advice(replaced(python_bot(), "  if message",
                              "  if message['type'] == 'end': break\n  if message")),
              HasSubstr("from game to game"));
  EXPECT_THAT(advice("pass"), HasSubstr("before its first answer"));
  EXPECT_THAT(run("playproof bot check no-such-program").err, HasSubstr("not found"));
}

TEST_F(BotCheck, ShowsStandardErrorAndWritesATraceThatCanBeFedBack) {
  write("bot.py", python_bot("print('생각 \\x1b[2J', len(message['legal']), file=sys.stderr)") +
                      "sys.stderr.write('bye')\n");
  const std::string call =
      "playproof bot check 'python3 bot.py' --game calc --games 3 --move-time-ms 30000 --trace ";
  const Ran ran = ok(call + "trace");
  EXPECT_THAT(ran.out, ::testing::StartsWith("calc-1: ok, it played 3 games\nThe digest of"));
  EXPECT_THAT(ran.err, ::testing::StartsWith("  | 생각 "));
  EXPECT_THAT(ran.err, ::testing::EndsWith("  | bye\n"));
  EXPECT_THAT(ran.err, Not(HasSubstr("\x1b")));
  std::map<std::string, int> types;
  std::string answers;
  for (const std::string& line : lines_of(read("trace"))) {
    const auto message = nlohmann::json::parse(line);
    ++types[message["type"].get<std::string>()];
    if (message["type"] == "answer") answers += message["line"].get<std::string>() + '\n';
  }
  EXPECT_EQ(cat(types["hello"], types["start"], types["end"]), "133");
  EXPECT_EQ(types["answer"], types["turn"]);
  EXPECT_EQ(types["stderr"], types["turn"] + 1);
  EXPECT_EQ(ok("python3 bot.py <trace").out, answers);

  ok(call + "trace");
  EXPECT_THAT(run(call + "bot.py").err, HasSubstr("bot.py is not an earlier report"));
}

TEST_F(BotCheck, TracesThePositionAtWhichAProgramFails) {
  write("bot.py", python_bot("assert len(message['played']) < 3"));
  EXPECT_EQ(run("playproof bot check 'python3 bot.py' --game calc --trace trace").status, 1);
  EXPECT_THAT(run("grep '\"turn\"' trace | tail -n 1 | python3 bot.py").err,
              HasSubstr("AssertionError"));
}

TEST_F(BotCompare, FindsTheBetterBotOnEitherSideWhateverTheThreads) {
  const std::string call = "playproof bot compare bot:greedy-1 bot:random-1 --json";
  const nlohmann::json result = ok(call + " --jobs 1").object();
  EXPECT_EQ(result["better"], 1);
  EXPECT_LT(result["games"], 2000);
  EXPECT_GT(result["low"], 0);
  EXPECT_LT(result["low"], result["difference"]);
  EXPECT_GT(result["high"], result["difference"]);
  EXPECT_EQ(ok(call + " --jobs 5").object(), result);
  EXPECT_NE(ok(call + " --seed other").object(), result);
  EXPECT_THAT(
      ok("playproof bot compare bot:random-1 bot:basic-1").out,
      ::testing::AllOf(HasSubstr("blackjack-1: "), HasSubstr("Bot 2 is better: bot:basic-1")));
  EXPECT_EQ(ok("ls").out, "");
}

TEST_F(BotCompare, GivesBothTheSameDealsAndSeatsButNotTheSameLuck) {
  const nlohmann::json twins =
      ok("playproof bot compare bot:greedy-1 bot:greedy-1 --json").object();
  EXPECT_EQ(twins["difference"], 0);
  EXPECT_EQ(twins["better"], nullptr);
  EXPECT_GT(twins["wins"][0], 100);
  EXPECT_LT(twins["games"], 1000);
  EXPECT_THAT(ok("playproof bot compare bot:greedy-1 bot:greedy-1").out,
              HasSubstr("Neither is better"));
  const std::string dice = "playproof bot compare bot:random-1 bot:random-1 --games 300";
  EXPECT_THAT(ok(dice).out, HasSubstr("cannot tell them apart"));
  EXPECT_NE(ok(dice + " --json").object()["unpaired_games"], nullptr);
}

TEST_F(BotCompare, CountsAForfeitAsALossAndGivesUpOnAProgramThatNeverPlays) {
  write("bot.py", python_bot("assert message['seat'] != 2"));
  const Ran ran =
      ok("playproof bot compare 'exec:python3 bot.py' bot:random-1 --games 16 --move-time-ms 30000 "
         "--json");
  EXPECT_GT(ran.object()["forfeits"][0], 0);
  EXPECT_EQ(ran.object()["forfeits"][1], 0);
  EXPECT_THAT(ran.err, HasSubstr("| AssertionError"));

  const Ran broken = run("playproof bot compare bot:greedy-1 exec:false");
  EXPECT_EQ(broken.status, 1);
  EXPECT_EQ(broken.out, "");
  EXPECT_THAT(broken.err, HasSubstr("exec:false forfeited each of its first 3 games"));
  EXPECT_THAT(run("playproof bot compare human bot:greedy-1").err,
              HasSubstr("is not bot:NAME or exec:COMMAND"));
}

TEST_F(ProgramInPlay, HasItsStandardErrorKeptBesideTheGame) {
  write("bot.py", python_bot("print('thinking', file=sys.stderr)") + "sys.stderr.write('bye')\n");
  const std::string call =
      "playproof play calc --seat 'exec:python3 bot.py' --seat bot:greedy-1 --out saved/";
  ok("mkdir saved");
  EXPECT_THAT(ok(call + "a.json").err, HasSubstr("standard error is in saved/a.json.stderr"));
  EXPECT_THAT(read("saved/a.json.stderr"), ::testing::MatchesRegex("(thinking\n)+bye"));
  write("bot.py", python_bot());
  EXPECT_THAT(ok(call + "b.json").err, Not(HasSubstr("standard error")));
  EXPECT_EQ(ok("ls saved").out, "a.json\na.json.stderr\nb.json\n");
  EXPECT_EQ(ok("playproof games saved --json").column("game"), "1 2");
}

}  // namespace
}  // namespace playproof::test
