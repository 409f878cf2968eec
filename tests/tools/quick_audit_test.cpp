#include <nlohmann/json.hpp>

#include "libverify/json/record_json.hpp"
#include "tests/support/logs.hpp"
#include "tests/support/sandbox.hpp"
#include "tools/kit/app/check.hpp"
#include "tools/posix/files/files.hpp"

namespace playproof::test {
namespace {

std::optional<Audit> quick_audit_of(const Lines& lines) {
  return test::quick_audit_of(text_of(lines));
}

Record record_on(const std::string& line) {
  const JsonDocument document(line);
  return read_record(document.root(), builtin_games());
}

Lines refereed_lines(const Organiser& referee) {
  Lines lines{write_manifest(referee.event.manifest())};
  for (std::uint64_t slot = 1; slot <= 3; ++slot) {
    const SecretKey player = key_of(1 + slot % 2);
    const Header header = referee.header(slot, player);
    lines.push_back(line_of(referee.start(header, player)));
    lines.push_back(line_of(referee.game(header, referee.secret(slot), &player)));
  }
  return lines;
}

// Changes the lines after the manifest. Returns whether it left a seal that does not hold.
bool doctor(Lines& lines, const Organiser& organiser, Random& random) {
  const std::size_t at = 1 + random.below(lines.size() - 1);
  Record record = record_on(lines[at]);
  const std::size_t kind = random.below(10);
  if (kind == 0) {
    lines.erase(lines.begin() + static_cast<std::ptrdiff_t>(at));
  } else if (kind == 1) {
    lines.push_back(lines[at]);
  } else if (kind == 2) {
    std::swap(lines[at], lines[1 + random.below(lines.size() - 1)]);
  } else if (kind == 3) {
    lines[at][random.below(lines[at].size())] ^= 1;
    return true;
  } else if (kind == 4) {
    (*record.seal)[random.below(64)] ^= 1;
    lines[at] = line_of(record);
    return true;
  } else {
    if (kind == 5 && record.ending) record.ending->scores[0] += 1;
    if (kind == 6 && record.ending) *record.ending->time += 1;
    if (kind == 7 && record.ending) record.moves[random.below(record.moves.size())] = 0;
    if (kind == 8 && record.move_signature) record.move_signature->signature[0] ^= 1;
    if (kind == 9) std::swap(record.header.seats[0].name, record.header.seats[1].name);
    const bool seals_again = random.below(2) == 0;
    lines[at] = line_of(seals_again ? sealed(record, organiser.key) : record);
    return !seals_again;
  }
  return false;
}

TEST(QuickAuditOfDoctoredLogs, PassesNoMoreThanTheFullOneUnlessItsOwnKeyClosedOverBadSeals) {
  std::map<std::string, int> outcomes;
  for (const bool refereed : {false, true}) {
    const Organiser organiser(sample_manifest(refereed));
    const Lines honest = refereed ? refereed_lines(organiser) : organiser.open_log();
    const Lines closed = organiser.closed(honest);
    const std::vector<Standing> standings = audit_of(closed).standings;
    for (std::uint64_t seed = 0; seed < 150; ++seed) {
      Random random(seed_of(seed), Random::Purpose::kBot, 0);
      Lines lines = honest;
      const bool may_have_bad_seal = doctor(lines, organiser, random);
      const bool by_organiser = seed % 2 == 0;
      if (by_organiser) {
        lines = organiser.closed(lines, [&](Closing& closing) { closing.standings = standings; });
      } else {
        lines.push_back(closed.back());
      }
      const Audit full = audit_of(lines);
      const auto quick = quick_audit_of(lines);
      ++outcomes[cat(quick ? "passes" : "stops", full.is_final() ? " sound" : " faulty")];
      if (!quick) continue;
      EXPECT_EQ(quick->standings, standings) << seed;
      if (full.is_final()) continue;
      // The player's signature on the game covers all that the one on its start line does.
      const bool is_unsigned_start =
          refereed && full.reason == "unsigned-move" &&
          !verify(lines.at(full.findings.at(0).line - 1), builtin_games()).record.value().ending;
      EXPECT_TRUE(by_organiser && (may_have_bad_seal || is_unsigned_start))
          << seed << findings_of(full);
      if (is_unsigned_start) continue;
      EXPECT_THAT(full.reason, ::testing::AnyOf("bad-signature", "non-canonical-signature"))
          << seed;
    }
  }
  EXPECT_EQ(outcomes["stops sound"], 0);
  EXPECT_GT(outcomes["stops faulty"], 150);
  EXPECT_GT(outcomes["passes sound"], 0);
  EXPECT_GT(outcomes["passes faulty"], 0);
}

class QuickAudit : public Sandbox {
 protected:
  QuickAudit() { ok(cat("cp -r ", shell_word(source_path("tests/corpus")), "/{logs,replays} .")); }
};

TEST_F(QuickAudit, GivesTheFullAuditsResultForEveryLogOfTheCorpus) {
  const auto full = run("playproof audit logs --json").objects();
  const auto quick = run("playproof audit logs --json --quick").objects();
  ASSERT_EQ(quick.size(), files_below(path("logs")).size());
  ASSERT_EQ(quick.size(), full.size());
  for (std::size_t index = 0; index < full.size(); ++index) {
    nlohmann::json expected = full[index];
    EXPECT_EQ(expected["seals_checked"], true);
    const bool has_void_line =
        read(expected["source"]).find(R"("type":"void")") != std::string::npos;
    if (expected["verdict"] == "valid" && !has_void_line) {
      EXPECT_THAT(quick[index]["proves"].get<std::string>(),
                  HasSubstr("not shown to verify alone"));
      expected.update({{"seals_checked", false}, {"proves", quick[index]["proves"]}});
    }
    EXPECT_EQ(quick[index], expected);
  }
}

TEST_F(QuickAudit, SaysInEveryOutputWhatItSkipped) {
  for (const char* logs : {"logs/calc-tournament.jsonl", "--season logs/season-?.jsonl"}) {
    EXPECT_THAT(ok(cat("playproof audit --quick --html p.html --csv s.csv ", logs)).out,
                HasSubstr("not shown to verify alone"));
    EXPECT_THAT(read("p.html"), HasSubstr("not shown to verify alone"));
    EXPECT_THAT(read("p.html"), HasSubstr(" --quick"));
    EXPECT_THAT(read("s.csv"), HasSubstr("seals_checked"));
    EXPECT_EQ(ok(cat("playproof audit --quick --json ", logs)).object()["seals_checked"], false);
    EXPECT_THAT(ok(cat("playproof audit ", logs)).out, Not(HasSubstr("skipped")));
  }
}

TEST_F(QuickAudit, GivesNoVerdictOnAFaultyLogThatCannotBeReadAgain) {
  ok("cat logs/refereed.jsonl | playproof audit --quick -");
  for (const char* call : {"cat logs/not-closed.jsonl | playproof audit --quick -",
                           "playproof audit --quick <(cat logs/wrong-deal.jsonl)"}) {
    const Ran ran = run(call);
    EXPECT_EQ(ran.status, 2);
    EXPECT_EQ(ran.out, "");
    EXPECT_THAT(ran.err, HasSubstr("a pipe cannot be read twice"));
  }
  EXPECT_THAT(run("playproof audit --quick logs/not-closed.jsonl").err,
              HasSubstr("gets the full audit"));
}

TEST_F(QuickAudit, StillChecksPlayersSignaturesReceiptsAndRequirements) {
  const Organiser referee(sample_manifest(true));
  Lines lines = refereed_lines(referee);
  const Lines closed = referee.closed(lines);
  write("kept.json", lines.back());
  write("short", text_of(referee.closed({lines.begin(), lines.end() - 2})));
  EXPECT_EQ(ok("playproof audit short --quick --json").column("seals_checked"), "false");
  EXPECT_EQ(run("playproof audit short --quick --receipt kept.json --json").column("reason"),
            "receipt-missing");
  EXPECT_EQ(run("playproof audit short --quick --json --referee " + key_of(7).public_key().text())
                .column("verdict"),
            "untrusted");

  Record record = record_on(lines.back());
  record.move_signature->signature[0] ^= 1;
  lines.back() = line_of(sealed(record, referee.key));
  EXPECT_FALSE(quick_audit_of(referee.closed(
      lines, [&](Closing& closing) { closing.standings = audit_of(closed).standings; })));
}

}  // namespace
}  // namespace playproof::test
