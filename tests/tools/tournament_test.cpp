#include <nlohmann/json.hpp>

#include "tests/support/logs.hpp"
#include "tests/support/terminal.hpp"

namespace playproof::test {
namespace {

using nlohmann::json;

class Tournament : public Terminal {
 protected:
  Tournament() { key_of(100).save(path("org.key")); }

  void write_event(int games, const std::vector<std::string>& seats,
                   json event = json::object()) const {
    event.emplace("rules", "calc-1");
    event.update({{"name", "봄 Cup"}, {"games", games}});
    for (const std::string& seat : seats)
      event["entrants"].push_back(
          {{"name", cat('E', event["entrants"].size() + 1)}, {"seat", seat}});
    write("event.json", event.dump());
  }

  json audited(const std::string& arguments = "log") const {
    return run("playproof audit --json " + arguments).object();
  }

  const std::string play = "playproof tournament event.json --key org.key --out log ";
  // For the programs that a test steers through files. The log begins after the trial games.
  const std::string play_trusted = play + "--no-sandbox ";
  const std::vector<std::string> bots{"bot:greedy-1", "bot:greedy-1", "bot:greedy-1",
                                      "bot:random-1"};
};

TEST_F(Tournament, BothGamesRunWithTheSampleBotAndAudit) {
  const std::string sample = "exec:python3 " + shell_word(source_path("samples/bot.py"));
  write_event(30, {"bot:random-1", sample, "bot:greedy-1"});
  EXPECT_EQ(ok(play + "--jobs 2").err, "");
  json audit = audited("log --referee org.key.pub --event log");
  EXPECT_EQ(cat(audit["verdict"].dump(), audit["assurance"].dump(), audit["games"].dump()),
            "\"valid\"\"organiser-attested\"30");
  double points = 0;
  for (const json& row : audit["standings"]) {
    points += row["points"].get<double>();
    EXPECT_EQ(row["forfeits"], 0);
    EXPECT_LT(row["win_rate_low"], row["win_rate_high"]);
  }
  EXPECT_EQ(points, 30 * 3);

  write_event(10, {"bot:basic-1", sample}, {{"rules", "blackjack-1"}});
  ok("rm log; " + play);
  audit = audited();
  EXPECT_EQ(cat(audit["verdict"].dump(), audit["scoring"].dump(), audit["options"].dump()),
            R"("valid""mean-1"{"rounds":20})");
  EXPECT_GE(audit["standings"][0]["mean"], audit["standings"][1]["mean"]);
  EXPECT_EQ(ok(cat("playproof play calc --certify --json --seat ", shell_word(sample)))
                .column("finished"),
            "true");
}

TEST_F(Tournament, EachKindOfBadProgramForfeitsOneGameAndIsStartedAgain) {
  const std::vector<std::pair<std::string, std::string>> faults{
      {"crash", "sys.exit(3)"},
      {"timeout", "time.sleep(600)"},
      {"illegal-move", "print('x9@4', flush=True); continue"},
      {"illegal-move", "print('hello', flush=True); continue"},
      {"out-of-turn", "os.write(1, b'draw\\ndraw\\n'); continue"},
      {"flood", "os.write(1, b'x' * 10**7)"},
      {"flood", "os.write(2, b'.' * 10**7 + b'last words')"}};
  write_event(4, {"exec:python3 bot.py", "bot:greedy-1"}, {{"move_time_ms", 1500}});
  for (const auto& [cause, fault] : faults) {
    write("bot.py", python_bot(cat(
                        "if os.path.exists('log') and not os.path.exists('failed'): open('failed', "
                        "'w').write(str(subprocess.Popen(['sleep', '600'], "
                        "stdout=subprocess.DEVNULL).pid)); print('last words\\x1b', "
                        "file=sys.stderr, flush=True); ",
                        fault)));
    EXPECT_THAT(ok("rm -f log log.stderr failed; " + play_trusted + "--jobs 1").out,
                HasSubstr("There was 1 forfeit"));
    EXPECT_THAT(lines_of(read("log")).at(1), HasSubstr(cat(R"("bot":"greedy-1","cause":")", cause)))
        << fault;
    EXPECT_THAT(read("log.stderr"),
                HasSubstr(fault.starts_with("os.write(2") ? "....." : "| last words"))
        << fault;
    EXPECT_THAT(read("log.stderr"), Not(HasSubstr("\x1b")));
    const json audit = audited();
    EXPECT_EQ(audit["verdict"], "valid");
    EXPECT_EQ(
        audit["standings"][0]["forfeits"].get<int>() + audit["standings"][1]["forfeits"].get<int>(),
        1)
        << fault;
    wait_until([&] { return run("ps -o stat= -p $(cat failed) | grep -v Z").status != 0; },
               "its process group end");
  }
}

TEST_F(Tournament, AProgramGetsNoOpenFileKeyOrSecretAndRunsUnderTheWrapper) {
  write("bot.py",
        python_bot("open('files', 'w').write(' '.join(n for n in os.listdir('/proc/self/fd') if "
                   "os.path.exists('/proc/self/fd/' + n)))"));
  write("wrap.sh", "env >environment; tee heard | \"$@\"\n");
  write_event(2, {"exec:python3 bot.py", "bot:greedy-1"}, {{"wrapper", "sh wrap.sh"}});
  ok("exec 7<org.key; PLAYPROOF_PASSPHRASE=hush " + play_trusted + "--jobs 1");
  EXPECT_EQ(read("files"), "0 1 2 3") << "3 is the file that it writes";
  EXPECT_THAT(read("environment"), Not(HasSubstr("hush")));
  const Lines heard = lines_of(read("heard"));
  EXPECT_EQ(json::parse(heard.at(0))["protocol"], 1);
  const json view = json::parse(heard.at(2))["view"];
  EXPECT_EQ(view["shared"]["deck"], json::parse(R"({"cards": [], "hidden": 113})"));
  EXPECT_EQ(view["seats"][1]["hand"], json::parse(R"({"cards": [], "hidden": 10})"));
  EXPECT_THAT(read("heard"), Not(::testing::ContainsRegex("[0-9a-zA-Z+/]{16}")));
}

TEST_F(Tournament, ResumingFromAnyCutGivesTheStandingsOfAnUnbrokenRun) {
  write_event(200, bots);
  ok(play);
  const std::string whole = read("log");
  const json standings = audited()["standings"];
  const std::size_t first_line = whole.find('\n');
  for (const std::size_t size :
       {first_line, first_line + 1, first_line + 2, whole.size() / 2, whole.find('\n', 9000),
        whole.size() - 40, whole.size() - 1, whole.size()}) {
    write("log", whole.substr(0, size));
    ok(play + "--resume");
    const json audit = audited();
    EXPECT_EQ(audit["verdict"], "valid") << size;
    EXPECT_EQ(audit["standings"], standings) << size;
  }
  write("log", whole.substr(0, 50));
  ok(play + "--resume && playproof audit log");
}

TEST_F(Tournament, AKillOrAFullDiskIsResumedAndASecondWriterRefused) {
  write("bot.py", python_bot("while os.path.exists('hold') and os.path.exists('log') and "
                             "os.path.getsize('log') > 5000: "
                             "open('held', 'a').write(f'{os.getpid()}\\n'); time.sleep(0.01)"));
  write_event(40, {"exec:python3 bot.py", "bot:greedy-1"}, {{"move_time_ms", 60000}});
  const Ran second =
      run(cat("touch hold; ", play_trusted, "--jobs 1 & until [ -s held ]; do sleep 0.01; done; ",
              play, "--resume; status=$?; kill -9 $!; wait; exit $status"));
  wait_until([&] { return run("ps -o stat= -p $(head -n 1 held) | grep -v Z").status != 0; },
             "the hung program end");
  ok("rm hold");
  EXPECT_EQ(second.status, 3);
  EXPECT_THAT(second.err, HasSubstr("another process is writing log"));
  EXPECT_EQ(audited()["verdict"], "unproven");

  // A fast machine has written past the limit by now.
  const Ran full = run("head -n 5 log >part; mv part log; ulimit -f 20; " + play + "--resume");
  EXPECT_NE(full.status, 0);
  EXPECT_THAT(full.err, HasSubstr("free some space, and go on with --resume"));
  // Unless the limit fell just before a newline, or just after.
  const bool is_torn = !json::accept(lines_of(read("log")).back());
  EXPECT_EQ(ok(play + "--resume").err.find("Dropped a torn last line") != std::string::npos,
            is_torn);
  EXPECT_EQ(ok("playproof audit log --json").column("games"), "40");
}

TEST_F(Tournament, NeverOverwritesOrContinuesTheWrongLog) {
  write_event(8, bots);
  ok(play + "; head -n 4 log >part; mv part log");
  const std::string before = read("log");
  EXPECT_EQ(run(play).status, 3);
  key_of(5).save(path("other.key"));
  EXPECT_THAT(run("playproof tournament event.json --key other.key --out log --resume").err,
              HasSubstr("begun with the key"));
  write_event(12, bots);
  EXPECT_THAT(run(play + "--resume").err, HasSubstr("has changed"));
  EXPECT_EQ(read("log"), before);
  for (const std::string text : {"my notes", "{\"a\": 1}", "{\"a\": 1}\nmore"}) {
    write("log", text);
    EXPECT_EQ(run(play + "--resume").status, 3);
    EXPECT_EQ(read("log"), text);
  }
}

TEST_F(Tournament, ShowsProgressOnATerminalOnly) {
  write("bot.py", python_bot("while os.path.exists('hold') and os.path.exists('log') and "
                             "os.path.getsize('log') > 3000: time.sleep(0.01)"));
  write("hold", "");
  write_event(20, {"exec:python3 bot.py", "bot:greedy-1"}, {{"move_time_ms", 60000}});
  start(play_trusted + "--jobs 1");
  EXPECT_THAT(wait_for("games/s"), ::testing::ContainsRegex("\\] [0-9]+/20 .* [0-9]+:[0-9]+ left"));
  ok("rm hold");
  EXPECT_THAT(wait_for("exit 0"), HasSubstr("95% interval"));
  EXPECT_THAT(ok("rm log; " + play).err, Not(HasSubstr("games/s")));
}

TEST_F(Tournament, AuditReadsGzipPipesAndFoldersTheSameOnAnyNumberOfThreads) {
  write_event(1500, bots);
  ok(play +
     "; mkdir all; gzip <log >all/a.jsonl.gz; sed '0~7d' log >all/b.jsonl; sed 2,1300s/seats/sets/ "
     "log "
     ">all/c.jsonl; cp event.json org.key all");
  const Ran one = run("playproof audit all --json --jobs 1");
  EXPECT_EQ(one.column("verdict"), "valid invalid damaged");
  EXPECT_EQ(one.status, 1);
  EXPECT_EQ(one.object()["findings"].size(), 1000U);
  EXPECT_EQ(one.object()["findings_total"], 1300);
  EXPECT_EQ(run("playproof audit all --json --jobs 5").out, one.out);
  EXPECT_EQ(ok("playproof audit - --json <all/a.jsonl.gz").column("games"), "1500");
  EXPECT_EQ(run("head -c 90000 all/a.jsonl.gz | playproof audit - --json").column("verdict"),
            "damaged");
  EXPECT_EQ(run("tail -n +2 log | playproof audit - --json").column("reason"), "missing-manifest");
  const Ran games =
      ok("sed '1d;$d' log >games.jsonl; playproof verify games.jsonl --json --jobs 4");
  EXPECT_EQ(games.out, ok("playproof verify games.jsonl --json --jobs 1").out);
}

TEST_F(Tournament, OnlyTheNamedKeyAndEventGiveAssurance) {
  write_event(4, bots);
  ok(play + "; sed -n 2p log >game.json; mv log old; " + play);
  const std::string stranger = key_of(5).public_key().text();
  EXPECT_EQ(audited()["assurance"], "self-signed");
  EXPECT_EQ(audited("log --referee " + stranger)["reason"], "other-referee");
  EXPECT_EQ(audited("log --event old")["reason"], "other-event");
  const auto judged = [&](const std::string& flags) {
    const Ran ran = run("playproof verify game.json --json " + flags);
    return cat(ran.column("reason"), ' ', ran.column("assurance"));
  };
  EXPECT_EQ(judged("--referee org.key.pub --event " + audited("old")["event"].get<std::string>()),
            "ok organiser-attested");
  EXPECT_EQ(judged("--event log"), "other-event self-signed");
  EXPECT_EQ(judged("--referee " + stranger), "other-referee self-signed");
  const Ran receipts = ok("playproof audit log old --receipt game.json --json");
  EXPECT_EQ(receipts.objects()[0]["receipts"][0]["status"], "unrelated");
  EXPECT_EQ(receipts.objects()[1]["receipts"][0]["status"], "in-log");
}

TEST_F(Tournament, AnOpenOrDamagedLogStillSaysWhatItMisses) {
  write_event(4, bots);
  ok(play + "; sed '$d' log >open; sed '3s/.$//' log >torn");
  const std::string wrong =
      cat(" --referee ", key_of(5).public_key().text(), " --event ", repeated("0", 32));
  for (const auto& [log, verdict] : std::map<std::string, std::string>{
           {"log", "untrusted"}, {"open", "unproven"}, {"torn", "damaged"}}) {
    const auto audit = audited(log + wrong);
    EXPECT_EQ(audit["verdict"], verdict);
    ASSERT_EQ(audit["missed"].size(), 2U) << log;
    EXPECT_EQ(audit["missed"][0]["reason"], "other-referee");
    EXPECT_EQ(audit["missed"][1]["reason"], "other-event");
    EXPECT_THAT(run(cat("playproof audit ", log, wrong, " --html page")).out,
                HasSubstr("not of the event that you named"));
    EXPECT_THAT(read("page"), HasSubstr("Missed: the key that you named did not sign it"));
    EXPECT_TRUE(audited(log + " --referee org.key.pub --event log")["missed"].empty());
  }
}

TEST_F(Tournament, TheSampleLogAuditsAndTheSampleEventRuns) {
  const std::string samples = shell_word(source_path("samples"));
  ok(cat("playproof audit ", samples, "/event.jsonl --referee ", samples, "/organiser.pub"));
  EXPECT_THAT(ok(cat("playproof tournament ", samples, "/event.json --key org.key --out log")).err,
              Not(HasSubstr("forfeit")));
}

}  // namespace
}  // namespace playproof::test
