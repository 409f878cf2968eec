// What a stranger's program is denied, and that an honest one needs no set-up.
#include <nlohmann/json.hpp>

#include "tests/support/logs.hpp"
#include "tests/support/sandbox.hpp"

namespace playproof::test {
namespace {

using nlohmann::json;

// The kernel then answers the question for Landlock's version as told. LeakSanitizer cannot run so.
std::string with_landlock(const std::string& answer) {
  return cat(
      "ASAN_OPTIONS=$ASAN_OPTIONS:detect_leaks=0 strace -qq -o /dev/null "
      "-e trace=landlock_create_ruleset -e inject=landlock_create_ruleset:",
      answer, ":when=1 ");
}
std::string as_on_linux_6_1() {
  return with_landlock("retval=2");
}

class Contest : public Sandbox {
 protected:
  Contest() {
    key_of(100).save(path("org.key"));
    write("rival/main.py", "import plan\n" + python_bot());
    write("rival/plan.py", "");
    write("neighbour.py", python_bot());
  }

  // The first entrant is the one under test.
  void write_event(json entrant, json event = json::object()) const {
    entrant["name"] = "Tested";
    event.update({{"name", "Cup"},
                  {"rules", "blackjack"},
                  {"games", 3},
                  {"options", {{"rounds", 1}}},
                  {"move_time_ms", 60000}});
    event["entrants"] = {entrant,
                         {{"name", "Rival"}, {"seat", python("rival/main.py")}},
                         {{"name", "Neighbour"}, {"seat", python("neighbour.py")}}};
    write("event.json", event.dump());
  }
  static std::string python(const std::string& file) { return "exec:/usr/bin/python3 -S " + file; }

  Ran play(const std::string& flags = "", const std::string& before = "") const {
    Ran ran = run(cat("rm -f log log.stderr; TOKEN=hush ", before,
                      "playproof tournament event.json --key org.key --out log --jobs 1 ", flags));
    ran.err += read("log.stderr");
    return ran;
  }
  void expect_clean_run(const std::string& before = "") const {
    const Ran ran = play("", before);
    EXPECT_EQ(ran.status, 0) << before;
    EXPECT_EQ(ran.err, "") << before;
  }
};

struct Deed {
  const char* name;
  const char* python;
};
void PrintTo(const Deed& deed, std::ostream* out) {
  *out << deed.name;
}

class Denied : public Contest, public ::testing::WithParamInterface<Deed> {};

TEST_P(Denied, InTheSandboxAndNotWithout) {
  ok(cat("playproof key show; cp org.key backup; gzip <",
         shell_word(source_path("samples/event.jsonl")), " >old.gz"));
  write("notes.txt", "mine");
  write("bot.py",
        "import fcntl, mmap, resource, socket\n" +
            python_bot(cat("scratch, keeper = os.environ.get('TMPDIR', '.'), os.getppid()\n"
                           "  try: ",
                           GetParam().python,
                           "\n  except (OSError, MemoryError, KeyError, AssertionError): pass\n"
                           "  else: sys.exit('it was allowed')")));
  write_event({{"seat", "exec:exec /usr/bin/python3 -S bot.py org.key backup old.gz ."}});
  expect_clean_run();
  expect_clean_run(as_on_linux_6_1());
  EXPECT_THAT(play("--no-sandbox").err, HasSubstr("it was allowed"));
}

INSTANTIATE_TEST_SUITE_P(
    AnEntrant, Denied,
    ::testing::Values(
        Deed{"ReadingTheKey", "open('org.key')"}, Deed{"ReadingACopyOfTheKey", "open('backup')"},
        Deed{"ReadingThePlayersKey", "open(os.path.expanduser('~/.config/playproof/player.key'))"},
        Deed{"ReadingTheKeyThroughALink",
             "os.link('org.key', scratch + '/k'); open(scratch + '/k')"},
        Deed{"ReadingTheLog", "open('log')"}, Deed{"ReadingAnEarlierLog", "open('old.gz')"},
        Deed{"ReadingTheEventFile", "open('event.json')"},
        Deed{"ReadingARivalInItsFolder", "open('neighbour.py')"},
        Deed{"ReadingARivalsHelper", "open('rival/plan.py')"},
        Deed{"ReadingTheOrganisersNotes", "open('notes.txt')"},
        Deed{"ReadingTheOrganisersVariables", "os.environ['TOKEN']"},
        Deed{"ReadingAnotherProcess", "open(f'/proc/{keeper}/cmdline')"},
        Deed{"MakingAFile", "open('new', 'w')"}, Deed{"WritingItsOwnFile", "open('bot.py', 'a')"},
        Deed{"EmptyingAFile", "os.truncate('notes.txt', 0)"},
        Deed{"EmptyingAFileByReadingIt", "os.open('bot.py', os.O_RDONLY | os.O_TRUNC)"},
        Deed{"EmptyingAFileByOpeningItForNothing", "os.open('notes.txt', 3 | os.O_TRUNC)"},
        Deed{"RemovingAFile", "os.unlink('notes.txt')"},
        Deed{"MovingAFile", "os.rename('notes.txt', scratch + '/moved')"},
        Deed{"ChangingAMode",
             "os.chmod('notes.txt', 0o707); assert os.stat('notes.txt').st_mode & 7 == 7"},
        Deed{"ChangingATime",
             "os.utime('notes.txt', (1, 1)); assert os.path.getmtime('notes.txt') == 1"},
        Deed{"Listening", "socket.create_server(('127.0.0.1', 0))"},
        Deed{"ConnectingOut",
             "s = socket.socket(type=socket.SOCK_DGRAM); s.bind(('127.0.0.1', 0)); "
             "s.connect(s.getsockname())"},
        Deed{"MakingALocalSocket", "socket.socket(socket.AF_UNIX)"},
        Deed{"MakingAPairForDatagrams", "socket.socketpair(type=socket.SOCK_DGRAM)"},
        Deed{"HidingAFileInASocket",
             "pair = socket.socketpair(); socket.send_fds(pair[0], [b'x'], [0])"},
        Deed{"SignallingAnotherProcess", "os.kill(keeper, 0)"},
        Deed{"SignallingThroughAFile", "fcntl.fcntl(0, fcntl.F_SETOWN, keeper)"},
        Deed{"LimitingAnotherProcess", "resource.prlimit(keeper, resource.RLIMIT_CORE, (0, 0))"},
        Deed{"SlowingAnotherProcess", "os.setpriority(os.PRIO_PROCESS, keeper, 19)"},
        Deed{"LeavingItsGroup",
             "child = subprocess.Popen('true', start_new_session=True); "
             "assert os.getpgid(child.pid) != os.getpgrp()"},
        Deed{"TakingAGigabyte", "mmap.mmap(-1, 1 << 30, mmap.MAP_PRIVATE)"},
        Deed{"TakingSharedMemory", "mmap.mmap(-1, 1 << 30)"},
        Deed{"TakingAFileInMemory", "os.memfd_create('more')"},
        Deed{"WritingAHugeFile", "open(scratch + '/huge', 'w').truncate(1 << 30)"}),
    ::testing::PrintToStringParamName());

TEST_F(Contest, AllOfAnEntrantsProcessesShareItsLimits) {
  const std::vector<std::pair<std::string, std::string>> excesses{
      {"for _ in range(200): os.fork() or (time.sleep(600), os._exit(0))",
       "over 128 processes and threads"},
      {"for _ in range(4): os.fork() or (b'x' * (40 << 20), time.sleep(600), os._exit(0))",
       "over 100 MiB of memory"},
      {"for n in range(1100): open(f'{scratch}/{n}', 'w')", "in its scratch folder"},
      {"kept = [tempfile.TemporaryFile() for _ in range(3)]; [f.truncate(30 << 20) for f in kept]",
       "in its scratch folder"},
      {"import ctypes\nfor _ in range(3):\n  with tempfile.TemporaryFile() as f: f.truncate(30 << "
       "20); "
       "ctypes.CDLL(None).mmap(None, 1, 1, 2, f.fileno(), None)",
       "in its scratch folder"}};
  write_event({{"seat", python("bot.py")}}, {{"memory_mib", 100}});
  for (const auto& [deed, words] : excesses) {
    // It goes on only if nothing ends it, and without a sandbox there is nothing to wait for.
    write("bot.py",
          cat("import os, tempfile, time\nscratch = tempfile.mkdtemp(dir=os.environ['TMPDIR'])\n",
              deed, "\nif 'TOKEN' not in os.environ: time.sleep(30)\n", python_bot()));
    const Ran ran = play();
    EXPECT_EQ(ran.status, 1);
    EXPECT_THAT(ran.err,
                ::testing::AllOf(HasSubstr("Tested fails by over-limit"), HasSubstr(words)));
    EXPECT_EQ(play("--no-sandbox", "TMPDIR=$PWD ").status, 0) << deed;
  }
}

TEST_F(Contest, AnEntrantMayUseItsMemoryItsScratchFolderAndHelperProcesses) {
  write("bot.py",
        "import os, subprocess, tempfile, time\nheld = b'x' * (600 << 20)\n"
        "os.fork() or (time.sleep(600), os._exit(0))\n"
        "folder = tempfile.mkdtemp(); open(folder + '/notes', 'w').write('kept')\n"
        "assert subprocess.check_output('cat notes | wc -c', shell=True, cwd=folder) == b'4\\n'\n"
        "time.sleep(0.2)\n" +
            python_bot());
  write_event({{"seat", python("bot.py")}}, {{"memory_mib", 800}});
  expect_clean_run("mkdir scratch; TMPDIR=$PWD/scratch ");
  EXPECT_EQ(ok("ls -A scratch").out, "");
}

TEST_F(Contest, TheScratchFolderGoesWhenTheTournamentIsKilled) {
  write("bot.py", "import os, time\nopen(os.environ['TMPDIR'] + '/notes', 'w'); time.sleep(600)");
  write_event({{"seat", python("bot.py")}});
  ok("mkdir scratch; TMPDIR=$PWD/scratch playproof tournament event.json --key org.key --out log "
     "&\n"
     "until ls scratch/*/notes; do sleep 0.01; done; kill -9 $!\n"
     "for _ in $(seq 3000); do rmdir scratch && exit; sleep 0.01; done; false");
}

TEST_F(Contest, BotsInPythonNodeJavaShellAndCNeedNoSetUp) {
  write("bot.py", python_bot());
  write("bot.js",
        R"(require("readline").createInterface({input: process.stdin}).on("line", (line) => {
    const {legal} = JSON.parse(line);
    if (legal) console.log(legal[0]);
  });)");
  write("Bot.java", R"(public class Bot {
    static class Part {}
    public static void main(String[] arguments) throws Exception {
      new Part();
      java.io.File.createTempFile("notes", null);
      for (var in = new java.util.Scanner(System.in); in.hasNextLine();) {
        String[] parts = in.nextLine().split("\"legal\":\\[\"");
        if (parts.length > 1) System.out.println(parts[1].split("\"")[0]);
      }
    }
  })");
  write("bot.sh",
        R"(while read -r line; do echo "$line" | sed -n 's/.*"legal":\["\([^"]*\).*/\1/p'; done)");
  write("bot.c", R"(#include <stdio.h>
    #include <string.h>
    int main(void) {
      for (char line[9999], *at; fgets(line, sizeof line, stdin); fflush(stdout))
        if ((at = strstr(line, "\"legal\":[\""))) puts(strtok(at + 10, "\""));
    })");
  ok("cc bot.c -o bot && javac Bot.java && jar cfe bot.jar Bot Bot*.class && mkdir java");
  for (const char* command : {"python3 bot.py", "python3 -m bot", "node bot.js", "java Bot",
                              "java -jar bot.jar", "sh bot.sh", "sh -c 'cat | ./bot'"}) {
    SCOPED_TRACE(command);
    write_event({{"seat", cat("exec:", command)}}, {{"startup_ms", 60000}});
    expect_clean_run();
    expect_clean_run(as_on_linux_6_1());
  }
}

TEST_F(Contest, AnInterpreterInTheHomeFolderIsFoundThroughShimsLinksAndScripts) {
  write("home/.manager/shims/python3",
        "#!/bin/sh\nexec \"$HOME/.manager/versions/3/bin/python3\" \"$@\"\n");
  write("home/.manager/versions/3/bin/python3",
        "#!/bin/sh\n. \"$HOME/.manager/versions/3/lib/start\"\n");
  write("home/.manager/versions/3/lib/start", "exec /usr/bin/python3 -S \"$@\"\n");
  write("home/.manager/credentials", "secret");
  write("own/bot.py",
        "#!/usr/bin/env python3\n" +
            python_bot("assert os.system('cat ~/.manager/credentials 2>/dev/null') != 0"));
  write("own/start.sh", "python3 own/bot.py\n");
  ok("chmod +x own/bot.py home/.manager/shims/* home/.manager/versions/3/bin/*; mkdir -p venv/bin; "
     "ln -s $HOME/.manager/versions/3/bin/python3 venv/bin/python");
  for (const char* command : {"python3 own/bot.py", "own/bot.py", "sh own/start.sh",
                              "venv/bin/python own/bot.py", "cd own && python3 bot.py"}) {
    SCOPED_TRACE(command);
    write_event({{"seat", cat("exec:", command)}});
    expect_clean_run("PATH=$HOME/.manager/shims:$PATH ");
  }
}

TEST_F(Contest, PosingAsAnInstallationReachesNothing) {
  ok("mkdir -p a/venv/bin bots/bin private/{bin,conf}; ln -s /usr/bin/python3 a/venv/bin/python; "
     "ln -s ../.. a/venv/lib; ln -s ../../private a/venv/conf; cp /bin/true private/bin/tool; "
     "ln -s ../../../private/bin/tool a/venv/bin/node; touch notes private/conf/notes "
     "bots/bin/weights");
  const std::string spy = python_bot(
      "assert all(os.system(f'cat {name} >/dev/null 2>&1') for name in "
      "['notes', 'private/conf/notes', 'private/bin/tool', 'bots/bin/weights'])");
  write("a/bot.py", cat("#!/bin/sh ", path("private/bin/tool"), '\n', spy));
  write("bots/bin/bot", "#!/usr/bin/python3 -S\n" + spy);
  write("bots/bin/rival", python_bot());
  ok("chmod +x a/bot.py bots/bin/bot");
  for (const char* command : {"a/venv/bin/python a/bot.py a/venv/bin/node", "bots/bin/bot"}) {
    write_event({{"seat", cat("exec:", command)}});
    write("event.json", replaced(read("event.json"), "neighbour.py", "bots/bin/rival"));
    const Ran ran = play();
    EXPECT_EQ(ran.status, 0) << ran.err;
    const bool shares_a_folder = std::string_view(command).starts_with("bots");
    EXPECT_EQ(ran.err.find("no program may read bots/bin/weights") != std::string::npos,
              shares_a_folder);
    EXPECT_THAT(play("--no-sandbox").err, HasSubstr("AssertionError")) << command;
  }
}

TEST_F(Contest, ACrowdOfBusyThreadsGetsTheLowestPriorityAndCopyingToScratchWorks) {
  write("bot.py",
        "import os, shutil, time\nshutil.copy2('bot.py', os.environ['TMPDIR'])\n"
        "for _ in range(12):\n  if os.fork() == 0:\n    while os.getpriority(os.PRIO_PROCESS, 0) < "
        "19: pass\n    os._exit(0)\n"
        "os.wait()\n" +
            python_bot());
  write_event({{"seat", python("bot.py")}});
  expect_clean_run();
}

TEST_F(Contest, AFailedTrialAtAResumeBlamesNobodyUnlessTheOrganiserSaysSo) {
  write("bot.py", python_bot("assert not os.path.exists('changed')"));
  write_event({{"seat", python("bot.py")}});
  expect_clean_run();
  const std::string resume = "playproof tournament event.json --key org.key --out log --resume";
  EXPECT_THAT(run("sed -i 2,9d log; touch changed; " + resume).err, HasSubstr("add --no-trial"));
  EXPECT_EQ(lines_of(read("log")).size(), 1U);
  EXPECT_THAT(ok(resume + " --no-trial").err, HasSubstr("Tested forfeits"));
  ok("playproof audit log");
}

TEST_F(Contest, ADigestLeavesOutTracesAndARivalsFolder) {
  write("bots/a.py", python_bot());
  write("bots/b/__main__.py", python_bot());
  write_event({{"seat", python("bots/a.py")}});
  write("event.json", replaced(read("event.json"), "neighbour.py", "bots/b"));
  expect_clean_run();
  const std::string digest = ok("playproof audit log --json").object()["files"][0]["digest"];
  const std::string check = "playproof bot check 'python3 a.py' --games 1 --trace trace";
  EXPECT_THAT(
      ok(cat("mkdir sent; cp bots/a.py sent; cd sent; ", check, " >/dev/null; ", check)).out,
      ::testing::EndsWith(cat("its 1 file is ", digest, "\n  a.py\n")));
}

TEST_F(Contest, AFailureSaysHowToGrantMoreAndTheGrantWorks) {
  write("bot.py", "import helper\nopen('data/table')\n" + python_bot());
  write("helper.py", "");
  write("data/table", "");
  write_event({{"seat", python("bot.py")}});
  EXPECT_THAT(play().err, ::testing::AllOf(HasSubstr("It ran in a sandbox"),
                                           HasSubstr("not its alone, because of neighbour.py"),
                                           HasSubstr("\"files\" or \"memory_mib\"")));
  write_event({{"seat", python("bot.py")}, {"files", {"helper.py", "data/"}}});
  expect_clean_run();
  write_event({{"seat", python("bot.py")}, {"files", {"helpr.py"}}});
  EXPECT_THAT(play().err, HasSubstr("\"files\" names \"helpr.py\", which does not exist"));
}

TEST_F(Contest, NoGrantOrLinkReachesAKeyALogOrARival) {
  write("notes.txt", "");
  write(
      "bot.py",
      python_bot(
          "open('notes.txt')\n"
          "  for name in 'org.key', 'deep/copy', 'log', 'neighbour.py', 'rival/plan.py', 'link':\n"
          "    assert os.system(f'cat {name} >/dev/null 2>&1') != 0, name"));
  ok("mkdir deep; cp org.key deep/copy; ln -s rival/plan.py link");
  write_event({{"seat", python("bot.py link")}, {"files", {".", "link"}}});
  expect_clean_run();
  write_event({{"seat", python("bot.py")}, {"files", {"deep/copy"}}});
  EXPECT_THAT(play().err, HasSubstr("no program may read a key"));
}

TEST_F(Contest, EveryCommandConfinesItsPrograms) {
  write("own/bot.py", python_bot("open('org.key')"));
  const std::string seat = shell_word(python("own/bot.py"));
  for (const std::string& command :
       {"bot check " + seat, cat("bot compare --games 3 bot:random-1 ", seat),
        "play calc --certify --seat " + seat}) {
    const Ran ran = run("playproof " + command);
    EXPECT_THAT(ran.out + ran.err, HasSubstr("It ran in a sandbox")) << command;
    const Ran trusted = ok(cat("playproof ", command, " --no-sandbox"));
    EXPECT_THAT(trusted.out + trusted.err, Not(HasSubstr("forfeit"))) << command;
  }
}

TEST_F(Contest, AProgramInPlayCannotReadTheSavedGameAndSoTheDeck) {
  write("own/bot.py", python_bot("assert os.system('cat own/game.json') != 0"));
  EXPECT_EQ(ok(cat("playproof play calc --certify --json --out own/game.json --seat ",
                   shell_word(python("own/bot.py"))))
                .column("finished"),
            "true");
}

TEST_F(Contest, WithNoSandboxToBeHadItRefusesAndNamesTheFlag) {
  write_event({{"seat", "bot:random-1"}});
  const Ran ran = play("", with_landlock("error=ENOSYS"));
  EXPECT_EQ(ran.status, 2);
  EXPECT_THAT(ran.err, HasSubstr("add --no-sandbox"));
  EXPECT_EQ(run("test -e log").status, 1);
  EXPECT_EQ(play("--no-sandbox", with_landlock("error=ENOSYS")).status, 0);
}

TEST_F(Contest, EveryBrokenEntrantIsNamedBeforeAnythingIsSigned) {
  write("neighbour.py", python_bot("1 / 0"));
  write_event({{"seat", "exec:no-such-program"}});
  Ran ran = play();
  EXPECT_EQ(ran.status, 1);
  EXPECT_THAT(ran.err,
              ::testing::AllOf(HasSubstr("Tested fails by crash"), HasSubstr("| ZeroDivisionError"),
                               Not(HasSubstr("Rival fails")), HasSubstr("2 entrants failed")));
  write_event({{"seat", "bot:random-1"}}, {{"wrapper", "no-such-wrapper --flag"}});
  ran = play();
  EXPECT_EQ(ran.status, 1);
  EXPECT_THAT(ran.err, HasSubstr("that of the \"wrapper\", \"no-such-wrapper --flag\""));
  EXPECT_EQ(run("test -e log").status, 1);
}

TEST_F(Contest, AWrapperThatGoesMissingStopsTheEventAndBlamesNobody) {
  write(".bin/wrap", "#!/bin/sh\nexec \"$@\"\n");
  write("bot.py", python_bot("if os.path.exists('log'): os.unlink('.bin/wrap'); sys.exit()"));
  write_event({{"seat", python("bot.py")}}, {{"wrapper", "wrap"}});
  const Ran ran = play("--no-sandbox", "chmod +x .bin/wrap; ");
  EXPECT_EQ(ran.status, 3);
  EXPECT_THAT(
      ran.err,
      HasSubstr("wrap is gone, so a program cannot start; put it back, and go on with --resume"));
  EXPECT_THAT(read("log"), Not(HasSubstr("stand_ins")));
}

TEST_F(Contest, AnAuthorCanConfirmWhichVersionPlayedAndAChangedOneCannotResume) {
  write("rival/.git/HEAD", "left by a tool");
  write_event({{"seat", "bot:random-1"}});
  expect_clean_run();
  const json files = ok("playproof audit log --json").object()["files"];
  ASSERT_EQ(files.size(), 2U);
  EXPECT_EQ(files[0]["name"], "Rival");
  const std::string digest = files[0]["digest"];
  EXPECT_EQ(ok("b2sum -l 256 rival/*.py | cut -c1-64 | sort | b2sum -l 256").out, digest + "  -\n");
  EXPECT_THAT(ok("mkdir home; cp -r rival home/sent; cd home/sent; playproof bot check 'python3 "
                 "main.py' --games 1")
                  .out,
              HasSubstr("its 2 files is " + digest));
  EXPECT_THAT(ok("playproof audit log").out, HasSubstr(digest));

  write("rival/plan.py", "# better");
  EXPECT_THAT(
      run("sed -i 3,9d log; playproof tournament event.json --key org.key --out log --resume").err,
      HasSubstr("the files of \"Rival\" have changed"));
}

}  // namespace
}  // namespace playproof::test
