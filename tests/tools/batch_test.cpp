// `audit` of several logs: the summary, the sheet and the page.
#include <nlohmann/json.hpp>

#include "tests/support/sandbox.hpp"
#include "tests/support/season_logs.hpp"

namespace playproof::test {
namespace {

using ::testing::ContainsRegex;
using ::testing::EndsWith;

class LogBatch : public Sandbox {
 protected:
  LogBatch() { ok("mkdir logs"); }

  static Organiser organiser(const std::string& name, std::uint8_t salt = 0,
                             std::uint64_t key = 100) {
    Manifest manifest = sample_manifest(false, salt);
    manifest.name = name;
    return Organiser(manifest, key);
  }
  static Lines whole(const Organiser& by) { return by.closed(by.open_log()); }
  void publish(const std::string& name, const Lines& lines) const {
    write(cat("logs/", name, ".jsonl"), text_of(lines));
  }

  // One log of each sort. With them goes `gone`, which is not there.
  void publish_mixed() const {
    publish("a-sound", whole(organiser("Sample One")));
    publish("b-open", organiser("Sample Two").open_log());
    Lines cut = whole(organiser("Sample Three"));
    cut.erase(cut.begin() + 3);
    publish("c-cut", cut);
    publish("d-empty", {});
    Lines headless = whole(organiser("Sample Four"));
    headless.erase(headless.begin());
    publish("e-headless", headless);
  }

  std::string remarks() const {
    const std::string out = run("playproof audit logs").out;
    const std::size_t at = out.find("Remarks, which change no verdict");
    return at == std::string::npos ? "" : out.substr(at);
  }

  nlohmann::json page_parts() const {
    const std::string page = read("page.html");
    const std::size_t start = page.find("id=\"data\">") + 10;
    return nlohmann::json::parse(page.substr(start, page.find('<', start) - start))["parts"];
  }
};

TEST_F(LogBatch, TheTextEndsInAnIndexTheFindingsGravestFirstAndACount) {
  publish_mixed();
  const Ran ran = run("playproof audit logs gone");
  EXPECT_EQ(ran.status, 1);
  const std::string summary = ran.out.substr(ran.out.find("\nLogs\n"));
  EXPECT_THAT(summary,
              ContainsRegex("1  logs/a-sound.jsonl +valid +Sample One +8  \\S{12}  [A-D]"));
  EXPECT_THAT(summary, ContainsRegex("2  logs/b-open.jsonl +unproven +Sample Two +8  \\S{12}\n"));
  EXPECT_THAT(
      summary,
      ContainsRegex("why\n  3  logs/c-cut.jsonl +invalid +game-missing, [^\n]*game 3 is missing"));
  EXPECT_THAT(summary, ContainsRegex("missing-close[^\n]*\n  -  gone +not-read"));
  EXPECT_THAT(summary,
              ContainsRegex("\n5 logs: 1 valid, [^\n]* 1 file could not be read as a log.\n$"));
  EXPECT_THAT(summary, Not(HasSubstr("Remarks")));
  EXPECT_EQ(lines_of(run("playproof audit logs --json").out).size(), 5U);
  EXPECT_THAT(ok("playproof audit logs/a-sound.jsonl").out, Not(HasSubstr("1 log")));
}

TEST_F(LogBatch, ProblemsLeavesOutWhatIsValidButStillCountsIt) {
  publish_mixed();
  const Ran text = run("playproof audit logs --problems --csv sheet");
  EXPECT_EQ(text.status, 1);
  EXPECT_THAT(text.out, ::testing::StartsWith("logs/b-open.jsonl: unproven"));
  EXPECT_THAT(text.out, Not(HasSubstr("a-sound")));
  EXPECT_THAT(text.out, HasSubstr("5 logs: 1 valid"));
  EXPECT_THAT(read("sheet"), HasSubstr("a-sound"));
  EXPECT_EQ(run("playproof audit logs --problems --json").objects().size(), 4U);
  EXPECT_EQ(ok("playproof audit logs/a-sound.jsonl --problems").out, "1 log: 1 valid.\n");
}

TEST_F(LogBatch, ALogOfAnyNamedKeyPasses) {
  for (const std::uint64_t key : {100, 101, 102})
    publish(cat(key), whole(organiser("Sample Cup", 0, key)));
  const Ran ran = run(cat("playproof audit logs --json --referee ", key_of(100).public_key().text(),
                          " --referee ", key_of(102).public_key().text()));
  EXPECT_EQ(ran.column("reason"), "ok other-referee ok");
  EXPECT_EQ(remarks(), "") << "other keys may use the same name";
}

TEST_F(LogBatch, AGzipFileThatIsCutBeforeItShowsItsKindIsNotPassedOver) {
  publish_mixed();
  ok("mkdir few; cp logs/a-sound.jsonl few; gzip <logs/a-sound.jsonl | head -c 60 >few/b.gz");
  for (const char* command : {"playproof audit few", "playproof verify few"}) {
    const Ran ran = run(command);
    EXPECT_EQ(ran.status, 2) << command;
    EXPECT_THAT(ran.err, HasSubstr("few/b.gz: the gzip file is cut short"));
  }
}

TEST_F(LogBatch, TheSheetHasEveryFileWithItsReasonAndFindings) {
  publish_mixed();
  run("playproof audit logs gone --csv sheet");
  write("rows.py", R"(import csv
for row in {r['log']: r for r in csv.DictReader(open('sheet', encoding='utf-8-sig'))}.values():
    print(row['log'], row['reason'], bool(row['name']), row['findings'].split(':')[0], sep='|'))");
  EXPECT_EQ(ok("python3 rows.py").out,
            "logs/a-sound.jsonl|ok|True|\n"
            "logs/b-open.jsonl|missing-close|True|line 9 (missing-close)\n"
            "logs/c-cut.jsonl|game-missing|True|line 4 (game-missing)\n"
            "logs/d-empty.jsonl|empty|False|line 1 (empty)\n"
            "logs/e-headless.jsonl|missing-manifest|False|line 1 (missing-manifest)\n"
            "gone|not-read|False|\n");
}

TEST_F(LogBatch, ACopyIsRemarkedOnAndStaysValid) {
  const Organiser cup = organiser("Sample Cup");
  publish("a", whole(cup));
  ok("gzip -c logs/a.jsonl > logs/b.jsonl.gz");
  EXPECT_THAT(remarks(),
              HasSubstr("copies of one log, so count it once: logs/a.jsonl, logs/b.jsonl.gz."));
  const auto copy = ok("playproof audit logs --json --csv sheet").object();
  EXPECT_THAT(copy["notes"].dump(), HasSubstr("copies of one log"));
  EXPECT_THAT(read("sheet"), HasSubstr("copies of one log"));

  // Anyone can edit a closing line, so that says nothing of the key.
  Lines edited = whole(cup);
  edited.back() = replaced(edited.back(), "\"games\":8", "\"games\":7");
  publish("c", edited);
  EXPECT_THAT(remarks(), HasSubstr("versions of one event's log"));
  EXPECT_THAT(remarks(), Not(HasSubstr("signed")));
  publish("c", cup.closed(cup.open_log(), [](Closing& closing) { ++closing.time; }));
  EXPECT_THAT(remarks(), HasSubstr("its key signed different closing lines"));
  ok("playproof audit logs");
}

TEST_F(LogBatch, AnEventRunTwiceIsRemarkedOnOnlyIfItsKeySignedBoth) {
  publish("a", whole(organiser("Sample Cup", 1)));
  Lines forged = whole(organiser("Sample Cap", 2));
  forged[0] = replaced(forged[0], "Sample Cap", "Sample Cup");
  publish("b", forged);
  EXPECT_EQ(remarks(), "");
  publish("b", whole(organiser("Sample Cup", 2)));
  publish("c", whole(organiser("Sample Cup", 3)));
  EXPECT_THAT(remarks(),
              HasSubstr("same name, \"Sample Cup\": logs/a.jsonl, logs/b.jsonl, logs/c.jsonl."));
  EXPECT_THAT(ok("playproof audit logs").out, EndsWith("3 logs: 3 valid.\n"));
}

TEST_F(LogBatch, ASeasonsWeeksMayShareAName) {
  SeasonLog first(first_of_season());
  first.close();
  Manifest next = first.next();
  next.name = first_of_season().name;
  SeasonLog second(next);
  second.close(true);
  publish("a", first.lines);
  publish("b", second.lines);
  EXPECT_THAT(ok("playproof audit logs").out, Not(HasSubstr("Remarks")));
  EXPECT_THAT(ok("playproof audit logs --season").out, Not(ContainsRegex("\n +1  Sample [ABD] ")))
      << "nobody has played, so nobody is first";
}

TEST_F(LogBatch, ThePageOpensWithFindingsAndAnIndexAndGivesEachDigest) {
  publish_mixed();
  ok("gzip -k logs/a-sound.jsonl");
  run("playproof audit $PWD/logs $PWD/gone --html page.html");
  const nlohmann::json parts = page_parts();
  ASSERT_EQ(parts.size(), 7U);
  EXPECT_EQ(parts[0]["listings"][0]["title"], "Findings");
  EXPECT_THAT(parts[0]["listings"][1]["note"].dump(), HasSubstr("copies of one log"));
  ASSERT_EQ(parts[0]["listings"][2]["rows"].size(), 6U);
  for (const auto& row : parts[0]["listings"][2]["rows"]) {
    const auto& part = parts[row["log"].get<std::size_t>()];
    const std::string file = row["cells"][1];
    EXPECT_EQ(part["title"], file);
    EXPECT_EQ(part["judged"]["facts"].back(),
              "SHA-256: " + ok("sha256sum " + file).out.substr(0, 64));
  }
  EXPECT_THAT(read("page.html"), Not(HasSubstr(path(""))));
  EXPECT_THAT(read("page.html"), Not(HasSubstr("Games to watch")));
}

TEST_F(LogBatch, WithALinkThePageHoldsEachEntrantsHighestScoringGame) {
  const Organiser cup = organiser("Sample Cup");
  publish("a", whole(cup));
  std::map<std::string, Score> highest;
  for (std::uint64_t slot = 1; slot <= 8; ++slot) {
    const Record game = cup.game(slot);
    for (std::size_t seat = 0; seat < 4; ++seat) {
      const Score score = game.ending->scores[seat];
      Score& best = highest.emplace(game.header.seats[seat].name, score).first->second;
      best = std::max(best, score);
    }
  }
  ok("gzip logs/a.jsonl; playproof audit logs --html page.html --link http://127.0.0.1/p.html");
  const nlohmann::json rows = page_parts()[0]["listings"].back()["rows"];
  ASSERT_EQ(rows.size(), 4U);
  for (const auto& row : rows) {
    EXPECT_EQ(row["cells"][2], format_score(highest.at(row["cells"][1])));
    EXPECT_EQ(row["file"], line_of(cup.game(std::stoul(row["cells"][0].get<std::string>()))));
  }
}

TEST_F(LogBatch, ASeasonsPageGivesDigestsAndGamesToo) {
  const std::vector<SeasonLog> season = sample_season();
  for (std::size_t week = 0; week < season.size(); ++week) publish(cat(week), season[week].lines);
  ok("playproof audit logs --season --html page.html --link http://127.0.0.1/p.html");
  const nlohmann::json listings = page_parts()[0]["listings"];
  EXPECT_EQ(listings.back()["rows"][2]["cells"][2], ok("sha256sum logs/2.jsonl").out.substr(0, 64));
  const nlohmann::json last_week = listings[listings.size() - 2]["rows"];
  ASSERT_EQ(last_week.size(), 1U);
  EXPECT_EQ(last_week[0]["cells"][1], "Sample B");
  EXPECT_THAT(season[2].lines, ::testing::Contains(last_week[0]["file"].get<std::string>()));
}

}  // namespace
}  // namespace playproof::test
