// What is left on disk after a second writer, a closed pipe or a kill.
#include <nlohmann/json.hpp>

#include "tests/support/referee.hpp"

namespace playproof::test {
namespace {

class Saving : public RefereeProcess {
 protected:
  // Leaves a person's game waiting for the moves that are written to descriptor 7.
  static std::string waiting(const std::string& command) {
    return cat("mkfifo moves; ", command, " <moves >first.out 2>first.err & exec 7>moves\n",
               "until [ -s first.out ] || ! kill -0 $!; do sleep 0.01; done\n");
  }

  std::size_t moves_in(const std::string& file) const {
    return nlohmann::json::parse(read(file))["moves"].size();
  }

  const std::string calc = "playproof play calc --key a.key --seat human --seat bot:random-1 ";
  const std::string finish = "yes draw | head -n 200 >&7; exec 7>&-; wait $!";
  const std::string hidden_files = "find . -name '.playproof-*'";
};

TEST_F(Saving, ASecondPlayOfOneFileIsRefusedAlsoAfterTheFirstHasSaved) {
  run(calc + "--out game.json", "draw\n");
  const Ran ran = ok(cat(waiting("playproof play --key a.key --resume game.json"),
                         "cp game.json before; echo draw >&7\n"
                         "while cmp -s game.json before; do sleep 0.01; done\n"
                         "playproof play --key a.key --resume game.json --seat bot:greedy-1\n"
                         "echo $?; ",
                         calc, "--out game.json; echo $?; ", finish));
  EXPECT_EQ(ran.out, "3\n3\n");
  EXPECT_THAT(ran.err, HasSubstr("another `playproof play` is using game.json"));
  ok("playproof verify game.json");
}

TEST_F(Saving, WhatSomeoneElseWroteMeanwhileIsLeftAlone) {
  const std::string win = file_of(certified_game(true, key_of(1)));
  write("win.json", win);
  ok(cat(waiting(calc + "--out game.json"), "cat win.json >game.json; ", finish));
  EXPECT_EQ(read("game.json"), win);
  EXPECT_THAT(read("first.out") + read("first.err"), HasSubstr("has written game.json"));
  ok("playproof verify home/.local/share/playproof/games/*");
}

TEST_F(Saving, ASecondClientOfARefereedGameSavesElsewhere) {
  start_referee();
  const Ran second = run(cat(waiting(connect() + "--key a.key --out game.json"), connect(),
                             "--key a.key --resume game.json --seat bot:greedy-1 --json 7>&-\n"
                             "exec 7>&-; wait"));
  EXPECT_THAT(second.column("file"), HasSubstr("/games/"));
  ok("playproof verify --referee ref.key.pub " + second.column("file"));
  EXPECT_EQ(run("playproof verify game.json --json").column("reason"), "unfinished");
}

TEST_F(Saving, AClosedPipeLeavesTheEarlierReportsAndNothingElse) {
  write("thread", repeated(code_of(certified_game(true, key_of(1))) + '\n', 1000));
  const std::string verify = "playproof verify thread --json --csv sheet --html page";
  ok(verify + " >/dev/null");
  const std::string sheet = read("sheet");
  const std::string page = read("page");
  run(verify + " | head -n 1");
  EXPECT_EQ(read("sheet"), sheet);
  EXPECT_EQ(read("page").size(), page.size());
  EXPECT_EQ(ok(hidden_files).out, "");
}

TEST_F(Saving, ALaterRunRemovesLeftoversButNoLiveDraft) {
  // No process has an ID that high.
  ok("touch .playproof-99999999-{1,2}.tmp .playproof-$$-1.tmp .playproof-notes.tmp\n"
     "flock .playproof-99999999-2.tmp playproof key new --no-passphrase --out new.key\n"
     "ls .playproof-99999999-2.tmp .playproof-$$-1.tmp .playproof-notes.tmp &&"
     "[ ! -e .playproof-99999999-1.tmp ]");
}

TEST_F(Saving, AReplacedFileKeepsItsModeAndALinkStaysALink) {
  run("ln -s game.json link; " + calc + "--out link", "draw\n");
  ok("chmod 640 game.json; playproof play --key a.key --resume link --seat bot:greedy-1");
  ok("touch sheet; chmod 604 sheet; playproof verify game.json --csv sheet");
  EXPECT_EQ(ok("stat -c %a game.json sheet; readlink link").out, "640\n604\ngame.json\n");
}

TEST_F(Saving, AProgramsGameIsSavedLessOftenAsItGrowsAndAKillLosesLittle) {
  // It notes what is saved at each of its turns, and at the 60th it kills the game.
  write("bot.py", R"(import json, os, sys
seen = []
for line in sys.stdin:
  if json.loads(line)['type'] != 'turn': continue
  seen.append(len(json.load(open('game.json'))['moves']))
  if len(seen) == 60:
    open('saves', 'w').write(str(len(set(seen))))
    os.kill(int(open('pid').read()), 9)
    break
  legal = json.loads(line)['legal']
  print('stand' if 'stand' in legal else legal[0], flush=True)
)");
  run("echo $$ >pid; exec playproof play blackjack --key a.key --rounds 1000 --seed x --seat "
      "'exec:python3 bot.py' --out game.json --no-sandbox");
  EXPECT_LT(std::stoi(read("saves")), 40);
  EXPECT_GE(moves_in("game.json"), 52U);
  EXPECT_EQ(ok(hidden_files).out, "");
}

}  // namespace
}  // namespace playproof::test
