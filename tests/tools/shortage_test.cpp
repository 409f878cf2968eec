// The processes of entrants' programs, and the machine's limits on files, processes and memory.
#include <unistd.h>

#include <nlohmann/json.hpp>

#include "tests/support/referee.hpp"

namespace playproof::test {
namespace {

using nlohmann::json;

class Machine : public RefereeProcess {
 protected:
  // Writes cup.json. Its programs run the Python in `at_turn` before each answer.
  void write_cup(int entrants, int games, const std::string& at_turn = "pass",
                 const std::string& at_end = "", json cup = json::object()) const {
    write("bot.py", cat("import json, os, sys, time\nfor line in sys.stdin:\n"
                        "  message = json.loads(line)\n"
                        "  if message['type'] != 'turn': continue\n  ",
                        at_turn, "\n  print(message['legal'][-1], flush=True)\n", at_end, '\n'));
    cup.update({{"name", "Cup"},
                {"rules", "calc-1"},
                {"games", games},
                {"table", 2},
                {"move_time_ms", 60000}});
    cup["entrants"].push_back({{"name", "Bot"}, {"seat", "bot:greedy-1"}});
    for (int number = 1; number < entrants; ++number)
      cup["entrants"].push_back({{"name", cat('E', number)}, {"seat", "exec:" + program}});
    write("cup.json", cup.dump());
  }

  // Runs a command with room for that many processes and threads. Root has no such limit, so it
  // becomes a user that has none running. Anyone else counts afresh in a user namespace.
  Ran with_tasks(int room, const std::string& command) const {
    const std::string user = cat(2'000'000 + ::getpid());
    return run(cat("mkdir -p .bin; cp -n ", shell_word(PLAYPROOF_PROGRAM), " .bin\n",
                   "export ASAN_OPTIONS=$ASAN_OPTIONS:detect_leaks=0\n",
                   ::getuid() == 0 ? cat("chown -R ", user, " .; setpriv --clear-groups --reuid ",
                                         user, " --regid ", user)
                                   : "unshare --map-current-user",
                   " prlimit --nproc=", room, ": bash -c ", shell_word(command)));
  }
  bool can_limit_tasks() const { return with_tasks(1, "true").status == 0; }

  // The `ulimit` command that a message recommends.
  static std::string fix_in(const std::string& message) {
    const std::size_t start = message.rfind("`ulimit ") + 1;
    return start == 0 ? "false" : message.substr(start, message.find('`', start) - start);
  }

  int forfeits() const { return std::stoi(run("grep -c stand_ins log").out); }

  const std::string program = "/usr/bin/python3 -S bot.py";
  const std::string tournament = "playproof tournament cup.json --key ref.key --out log ";
  // For the programs that a test steers through files. The log begins after the trial games.
  const std::string trusting = tournament + "--no-sandbox ";
};

TEST_F(Machine, OrphansOfAProgramAreReapedWhileItRuns) {
  write_cup(2, 2,
            "orphan = os.popen('true & echo $!').read().strip()\n"
            "  for _ in range(2000): os.path.exists('/proc/' + orphan) and time.sleep(0.01)\n"
            "  assert not os.path.exists('/proc/' + orphan)");
  ok(tournament + "--jobs 1");
  EXPECT_EQ(forfeits(), 0);
}

TEST_F(Machine, AWrapperWithItsOwnGroupOrSessionLeavesNothingRunning) {
  const std::string hang = "open('pid', 'w').write(str(os.getpid())); time.sleep(600)";
  for (const char* wrapper : {"timeout 600", "setsid --fork"}) {
    write_cup(2, 2, "pass", hang, {{"wrapper", wrapper}});
    ok("rm -f log pid; " + trusting + "--jobs 1 && ! kill -0 \"$(cat pid)\"");

    write_cup(2, 2, hang, "", {{"wrapper", wrapper}});
    run("rm -f log pid; " + trusting +
        "--jobs 1 & until [ -s pid ]; do sleep 0.01; done; kill -9 $!");
    wait_until([&] { return run("kill -0 $(cat pid)").status != 0; }, "the program end");
  }
}

TEST_F(Machine, AProgramHasTimeToExitOnceItsInputCloses) {
  write_cup(2, 2, "pass",
            "time.sleep(0.05); os.write(2, b'.' * 70000); open('last', 'w').write(line)");
  for (const std::string& command :
       {trusting, cat("playproof play calc --certify --no-sandbox --seat 'exec:", program, '\'')}) {
    ok("rm -f last; " + command);
    EXPECT_THAT(read("last"), HasSubstr("\"end\"")) << command;
  }
}

TEST_F(Machine, IdleProgramsMakeWayAtALimitOnFiles) {
  write_cup(9, 9);
  EXPECT_THAT(ok("ulimit -n 30; " + tournament + "--jobs 1").err, HasSubstr("only 30 files"));
  EXPECT_EQ(forfeits(), 0);
}

TEST_F(Machine, IdleProgramsMakeWayAtALimitOnProcessesWhicheverForkFails) {
  if (!can_limit_tasks()) GTEST_SKIP() << "no other user can be had here";
  write_cup(6, 6, "pass", "", {{"wrapper", "timeout 600"}});
  for (int room = 11; room < 15; ++room) {
    const Ran ran = with_tasks(room, "rm -f log; exec " + tournament + "--jobs 2");
    EXPECT_EQ(ran.status, 0) << ran.err;
    EXPECT_EQ(forfeits(), 0) << room;
  }
}

TEST_F(Machine, WithNoRoomForOneGameNothingIsSignedAndTheNamedFixWorks) {
  if (!can_limit_tasks()) GTEST_SKIP() << "no other user can be had here";
  write_cup(2, 2, "pass", "", {{"wrapper", "timeout 600"}});
  Ran ran;
  for (int room = 1; room < 4; ++room) {
    ran = with_tasks(room, "exec " + tournament + "--jobs 2 --resume");
    EXPECT_EQ(ran.status, 3);
    EXPECT_THAT(ran.err, HasSubstr(cat("only ", room, " processes")));
    EXPECT_NE(run("test -e log").status, 0);
  }
  EXPECT_EQ(with_tasks(3, cat(fix_in(ran.err), " && ", tournament, "--resume")).status, 0);
  EXPECT_EQ(forfeits(), 0);

  EXPECT_THAT(with_tasks(2, cat("exec playproof bot check '", program, "; true'")).err,
              HasSubstr("ulimit -u"));
  ran = with_tasks(
      1, cat("exec playproof play calc --certify --out game.json --seat 'exec:", program, '\''));
  EXPECT_THAT(ran.err, ::testing::ContainsRegex("--resume game.json.*ulimit -u"));
}

TEST_F(Machine, ImitatingAShortageOrCausingOneIsStillAForfeit) {
  const std::string after_the_trial = "if os.path.exists('log'): ";
  write_cup(2, 2, after_the_trial + "os.write(2, b'sh: 1: Cannot fork'); os._exit(2)");
  ok(trusting);
  EXPECT_EQ(forfeits(), 2);
  write_cup(2, 2, after_the_trial + "os.kill(os.getpid(), 9)");
  ok("rm log; " + trusting);
  EXPECT_EQ(forfeits(), 2);

  if (::getuid() != 0 || !can_limit_tasks()) return;
  write_cup(
      2, 2,
      after_the_trial +
          "import _thread; [_thread.start_new_thread(time.sleep, (600,)) for _ in range(200)]");
  EXPECT_EQ(with_tasks(100, "rm log; exec " + trusting + "--jobs 2").status, 0);
  EXPECT_EQ(forfeits(), 2);
}

TEST_F(Machine, ChecksGoOnWithTheThreadsThatCanStart) {
  if (!can_limit_tasks()) GTEST_SKIP() << "no other user can be had here";
  write("thread", repeated(code_of(certified_game(true, key_of(1))) + '\n', 100));
  EXPECT_EQ(with_tasks(1, "exec playproof verify thread --jobs 4").status, 0);
}

TEST_F(Machine, AtALimitOnFilesEveryCommandWorksOrNamesItAndAFix) {
#ifdef PLAYPROOF_SANITIZED
  GTEST_SKIP() << "a sanitizer needs files of its own";
#endif
  write_cup(2, 2);
  write("game.json", file_of(certified_game(true, key_of(1))));
  ok(tournament + "; mv log whole");
  for (const std::string& command : std::vector<std::string>{
           "playproof verify game.json --csv sheet --html page",
           "playproof audit whole --csv sheet", "playproof key new --no-passphrase --out new",
           tournament + "--resume", cat("playproof bot check --game calc '", program, '\'')}) {
    const auto under = [&](const std::string& limit) {
      // The loader needs one free descriptor, and ctest leaves that one open.
      return run(cat("rm -f new*; exec 3>&-; (", limit, "; exec ", command, ')'));
    };
    const Ran ran = under("ulimit -n 4");
    EXPECT_THAT(ran.err, HasSubstr("may open only 4 files")) << command;
    EXPECT_EQ(under("ulimit -Sn 4; " + fix_in(ran.err)).status, 0) << command;
  }
  EXPECT_THAT(
      run("exec 3>&-; ulimit -n 4; playproof referee event.json --key ref.key --out week --listen "
          "127.0.0.1:0")
          .err,
      HasSubstr("may open only 4 files"));
}

TEST_F(Machine, AtALimitOnMemoryItIsNamedAndNoProgramIsBlamed) {
#ifdef PLAYPROOF_SANITIZED
  GTEST_SKIP() << "a sanitizer cannot start under `ulimit -v`";
#endif
  write_cup(2, 2, "table = bytearray(150 << 20)");
  const std::string locked = shell_word(source_path("tests/corpus/keys/sample-locked.key"));
  for (const std::string& command :
       {"playproof key show " + locked, std::string("playproof key new --out new"), tournament}) {
    const Ran ran = run("ulimit -v 102400; PLAYPROOF_PASSPHRASE=x " + command);
    EXPECT_THAT(ran.err, ::testing::ContainsRegex("only 100 MiB.*ulimit -v unlimited")) << command;
  }
  const std::string on_a_small_server = "ulimit -v 524288; playproof key new --out small ";
  EXPECT_THAT(run(on_a_small_server).err, HasSubstr("Add --no-passphrase"));
  ok(on_a_small_server + "--no-passphrase");
  EXPECT_NE(run("test -e log").status, 0);
}

}  // namespace
}  // namespace playproof::test
