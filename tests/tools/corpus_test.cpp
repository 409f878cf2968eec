#include <nlohmann/json.hpp>

#include "common/text.hpp"
#include "tests/support/logs.hpp"
#include "tests/support/sandbox.hpp"

namespace playproof::test {
namespace {

class Corpus : public Sandbox {
 protected:
  Corpus() { ok(cat("cp -r ", shell_word(source_path("tests/corpus")), "/* .; chmod 600 keys/*")); }
};

TEST_F(Corpus, EveryReplayAndLogKeepsItsVerdict) {
  const Lines lines = lines_of(read("files.txt"));
  EXPECT_EQ(cat(lines.size(), '\n'), ok("ls replays/* logs/* | wc -l").out);
  for (const std::string& line : lines) {
    const std::string file(split(line, ' ')[0]);
    const Ran ran =
        run(cat("playproof ", file.starts_with("logs") ? "audit" : "verify", " --json ", file));
    EXPECT_EQ(cat(file, ' ', ran.column("verdict"), ' ', ran.column("reason")), line);
  }
}

TEST_F(Corpus, EverySeasonKeepsItsVerdictAndTheWholeOneItsTable) {
  const Lines lines = lines_of(read("seasons.txt"));
  EXPECT_GE(lines.size(), 7U);
  for (const std::string& line : lines) {
    const std::string logs = line.substr(line.find("logs/"));
    const nlohmann::json season = run("playproof audit --season --json " + logs).object();
    EXPECT_EQ(cat(season["verdict"].get<std::string>(), ' ', season["reason"].get<std::string>(),
                  ' ', logs),
              line);
    if (season["verdict"] != "valid") continue;
    EXPECT_EQ(join(season["standings"], "",
                   [](const nlohmann::json& row) {
                     return cat(row["rank"].dump(), ' ', row["points"].dump(), ' ',
                                row["key_replaced"].dump(), ' ', row["name"].get<std::string>(),
                                '\n');
                   }),
              read(logs.starts_with("logs/v3-") ? "season-table-v3.txt" : "season-table.txt"));
  }
}

TEST_F(Corpus, TheBoardKeepsItsVerdictsAndItsTable) {
  const Ran ran =
      run("playproof audit board --season --json --rules board --referee keys/sample.key.pub");
  EXPECT_EQ(ran.column("reason"), "ok missing-close season-open");
  EXPECT_EQ(join(ran.object()["standings"], " ",
                 [](const nlohmann::json& row) {
                   return cat(row["rank"].dump(), ':', row["slot"].dump());
                 }),
            "1:1 1:2");
}

TEST_F(Corpus, AnAuditWithoutTheBoardsRulesSaysOnceWhereTheyAre) {
  const Ran ran = run("playproof audit board/event-001.jsonl");
  EXPECT_EQ(ran.status, 3);
  EXPECT_EQ(std::ranges::count_if(lines_of(ran.out),
                                  [](const std::string& line) {
                                    return line.find("unknown-rules): ") != std::string::npos;
                                  }),
            1)
      << ran.out;
  EXPECT_THAT(ran.out, AllOf(HasSubstr("beside the logs"), Not(HasSubstr("whole copy"))));
}

TEST_F(Corpus, AnEarlierReleasesTournamentGoesOnInItsOwnVersion) {
  write("cup.json", R"({"name": "Sample Cup", "rules": "calc-1", "games": 4, "entrants": [
    {"name": "Sample A", "seat": "bot:greedy-1"}, {"name": "Sample B", "seat": "bot:random-1"}]})");
  const std::string log = "logs/cut-tournament.jsonl";
  ok("playproof tournament cup.json --key keys/sample.key --resume --out " + log);
  EXPECT_EQ(ok("playproof audit --json " + log).object()["standings"][0]["points"], 4);
  EXPECT_THAT(lines_of(read(log)), ::testing::Each(::testing::StartsWith("{\"playproof\":1,")));
}

TEST_F(Corpus, BothKeysOpenAndTheSavedGameGoesOn) {
  const std::string key = lines_of(read("keys/sample.key.pub")).at(1) + '\n';
  EXPECT_EQ(ok("playproof key show keys/sample.key").out, key);
  EXPECT_EQ(ok("playproof key show keys/sample-locked.key", "sample passphrase\n").out, key);
  ok("playproof play --resume replays/saved-game.json --key keys/sample.key",
     repeated("draw\n", 93));
  ok("playproof verify --certified replays/saved-game.json");
}

}  // namespace
}  // namespace playproof::test
