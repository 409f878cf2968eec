// What a referee can sign in sound lines and yet against its own manifest, and how its events rank.
#include "common/text.hpp"
#include "libverify/event/season_audit.hpp"
#include "tests/support/sandbox.hpp"
#include "tests/support/season_logs.hpp"

namespace playproof::test {
namespace {

using Deeds = std::function<void(SeasonLog&)>;

Audit audit_after(const Deeds& deeds, std::uint64_t version = 3) {
  SeasonLog log(first_of_season().in_version(version));
  deeds(log);
  log.close();
  return audit_of(log.lines);
}

TEST(Conduct, EachBreachIsAFindingAndInAnOlderLogANote) {
  const std::vector<std::pair<std::string, Deeds>> breaches{
      {"out-of-time@3", [](SeasonLog& log) { --log.time, log.play("Sample A", 1); }},
      {"out-of-time@3",
       [](SeasonLog& log) {
         log.time = first_of_season().season->closes + 1, log.play("Sample A", 1);
       }},
      {"wrong-ending@3", [](SeasonLog& log) { log.abandon("Sample A", 1, "timeout"); }},
      {"wrong-ending@3",
       [](SeasonLog& log) {
         log.abandon("Sample A", 1, "key-replaced"), log.admit("Sample B", 12);
       }},
      {"wrong-ending@3",
       [](SeasonLog& log) { log.abandon("Sample A", 1), log.play("Sample B", 2); }}};
  for (const auto& [finding, deeds] : breaches) {
    EXPECT_EQ(findings_of(audit_after(deeds)), "invalid: " + finding);
    const Audit older = audit_after(deeds, 2);
    EXPECT_EQ(findings_of(older), "valid:");
    EXPECT_EQ(older.notes.size(), 1U) << finding;
  }
  EXPECT_THAT(findings_of(audit_after(
                  [](SeasonLog& log) { log.leave_open("Sample A", 1), log.play("Sample A", 1); })),
              HasSubstr("two-open-games@3"));
}

TEST(Conduct, TheDatesAreThoseOfTheAmendments) {
  const std::int64_t later = first_of_season().season->closes + 60;
  const auto play_and_close_at = [&](std::int64_t closes) {
    return findings_of(audit_after([&](SeasonLog& log) {
      log.amend({.kind = Change::Kind::kCloses, .closes = later});
      log.time = later;
      log.play("Sample A", 1);
      log.amend({.kind = Change::Kind::kCloses, .closes = closes});
    }));
  };
  EXPECT_EQ(play_and_close_at(later), "valid:");
  EXPECT_EQ(play_and_close_at(later - 1), "invalid: out-of-time@5");
  const Organiser referee(first_of_season());
  EXPECT_EQ(findings_of(audit_of(referee.closed({write_manifest(referee.event.manifest())}))),
            "invalid: out-of-time@2");
}

TEST(Conduct, AnAmendmentIsSignedAndBinds) {
  SeasonLog log(first_of_season());
  log.amend({.kind = Change::Kind::kRemove, .name = "Sample A", .text = "left"});
  EXPECT_EQ(audit_of(log.lines).reason, "missing-close");
  for (const auto& [from, to] :
       {std::pair{"Sample A", "Sample B"}, {"remove", "disqualify"}, {"left", "cheated"}})
    EXPECT_EQ(audit_of({log.lines[0], replaced(log.lines[1], from, to)}).reason, "member-forged")
        << to;
  log.play("Sample A", 1);
  EXPECT_EQ(audit_of(log.lines).reason, "wrong-entrants");
  EXPECT_EQ(audit_after([](SeasonLog& other) {
              other.amend({.kind = Change::Kind::kRename, .name = "Sample A", .text = "Sample Z"});
              other.admit("Sample A", 9);
            }).reason,
            "wrong-member");
}

TEST(Conduct, ManyVoidedGamesGetANoteAndAVoidLineNeedsItsSignature) {
  SeasonLog log(first_of_season());
  for (int game = 0; game < 3; ++game) {
    EXPECT_TRUE(audit_of(log.lines).notes.empty());
    log.leave_open("Sample A", 1);
    log.void_latest();
  }
  EXPECT_EQ(
      audit_of({log.lines[0], log.lines[3], replaced(log.lines[2], "\"slot\":1", "\"slot\":2")})
          .verdict,
      Verdict::kInvalid);
  log.close();
  const Audit audit = audit_of(log.lines);
  EXPECT_EQ(findings_of(audit), "valid:");
  EXPECT_THAT(audit.notes.at(0).english(), HasSubstr("voided 3 of 3 games"));
}

TEST(Conduct, ASeasonKeepsItsName) {
  SeasonLog first(first_of_season());
  first.close();
  Manifest renamed = first.next();
  renamed.season->name = "Another Cup";
  SeasonLog second(renamed);
  second.close(true);
  EXPECT_EQ(audit_season({{"1", audit_of(first.lines)}, {"2", audit_of(second.lines)}}).reason,
            "season-renamed");
}

// Each game is its scores, the player's first.
std::string ranking_under(Scoring scoring,
                          const std::vector<std::vector<std::vector<Score>>>& players) {
  Manifest manifest = first_of_season();
  manifest.scoring = scoring;
  Standings standings(manifest);
  for (std::size_t player = 0; player < players.size(); ++player) {
    for (const std::vector<Score>& scores : players[player]) {
      LogLine line{.kind = LogLine::Kind::kGame,
                   .player = manifest.entrants[player],
                   .ending = Ending{.scores = scores}};
      if (scores[0] == std::ranges::max(scores)) line.winners = {0};
      standings.add(line);
    }
  }
  const std::vector<Standing> rows = standings.ranked();
  return cat(join(rows, "", [](const Standing& row) { return row.name.back(); }), ' ',
             join(ranks_of(rows, scoring), ""));
}

TEST(RefereedScoring, AWinComesBeforeAnyLossAndNoFinishedGameIsNoPlace) {
  const std::vector<std::vector<std::vector<Score>>> high_loss{{{900, 901, 0}}, {{5, 4, 3}}};
  EXPECT_EQ(ranking_under(Scoring::kBest, high_loss), "ABD 120");
  EXPECT_EQ(ranking_under(Scoring::kBestWin, high_loss), "BAD 120");
  EXPECT_EQ(ranking_under(Scoring::kWins, high_loss), "BAD 120");
  const std::vector<std::vector<std::vector<Score>>> one_win_each{
      {{90, 1, 2}, {0, 1, 2}}, {{5, 1, 2}, {1, 0, 2}}, {{7, 1, 2}}};
  EXPECT_EQ(ranking_under(Scoring::kBestWin, one_win_each), "ADB 123");
  EXPECT_EQ(ranking_under(Scoring::kWins, one_win_each), "BAD 122");
}

}  // namespace
}  // namespace playproof::test
