// Small files that would cost hours. A costly game that is replayed shows by its finding.
#include <nlohmann/json.hpp>

#include "playproof/audit.hpp"
#include "playproof/scan.hpp"
#include "tests/support/logs.hpp"
#include "tests/support/sandbox.hpp"

namespace playproof::test {
namespace {

class Budget : public Sandbox {
 protected:
  static Manifest with_search() {
    Manifest manifest = sample_manifest(false);
    manifest.entrants[0].bot = "search-1";
    return manifest;
  }

  // The first seat is search-1's, and its first move is not the one that it makes.
  static Record puppet_game(const Organiser& organiser) {
    Header header = organiser.header(1);
    header.seats[0].bot = "search-1";
    Match match(rules(), header, organiser.secret(1));
    match.play(move_named(match.ask(*rules().find_bot("search-1")) == move_named("draw")
                              ? first_lay(match)
                              : "draw"));
    while (!match.game().over()) match.play(match.ask(usual_bot(rules())));
    return sealed(match.finish(kNoon), organiser.key);
  }

  static std::string first_lay(Match& match) {
    MoveList legal;
    match.view().legal_moves(legal);
    return rules().moves[legal.begin()[1]];
  }

  static std::string first_finding(const Organiser& organiser, const Record& record) {
    return audit_of({write_manifest(organiser.event.manifest()), line_of(record)})
        .findings.at(0)
        .reason;
  }

  const Organiser listing{with_search()};
};

TEST_F(Budget, AnAuditReplaysACostlyBotOnlyInASealedGameThatTheManifestLists) {
  Record record = puppet_game(listing);
  EXPECT_EQ(first_finding(listing, record), "puppet-bot");
  const Organiser not_listing(sample_manifest(false));
  EXPECT_EQ(first_finding(not_listing, record), "foreign-game");
  EXPECT_EQ(first_finding(not_listing, puppet_game(not_listing)), "wrong-entrants");
  record.seal.reset();
  EXPECT_EQ(first_finding(listing, record), "bad-signature");
  EXPECT_EQ(findings_of(audit_of({"junk", line_of(record)})), "damaged: not-json@1");
}

TEST_F(Budget, AnAuditStopsAfterAFewFaultyCostlyGames) {
  const std::string log = cat(write_manifest(listing.event.manifest()), '\n',
                              repeated(line_of(puppet_game(listing)) + '\n', 2000));
  write("log", log);
  const nlohmann::json audit = run("playproof audit log --json --jobs 3").object();
  EXPECT_EQ(audit["reason"], "puppet-bot");
  EXPECT_EQ(audit["games"], 5);
  EXPECT_EQ(audit["findings"].back()["reason"], "past-limit");
  EXPECT_EQ(audit["findings"].back()["line"], 6);
  LogAudit library(builtin_games());
  library.feed(log);
  EXPECT_EQ(library.finish().games, 5U);
}

TEST_F(Budget, VerifyReplaysACostlyBotOnlyInAFileThatIsNamed) {
  const std::string line = line_of(puppet_game(listing)) + '\n';
  write("folder/game.json", line);
  write("games.jsonl", line + line);
  EXPECT_EQ(run("playproof verify --json folder/game.json folder games.jsonl").column("reason"),
            "puppet-bot past-limit past-limit past-limit");
  EXPECT_EQ(run("playproof replay --json games.jsonl:2").column("reason"), "puppet-bot");
  EXPECT_EQ(run("playproof replay --json folder --game 1").column("reason"), "puppet-bot");
  Scan scan(builtin_games());
  scan.read("games.jsonl", line + line);
  EXPECT_EQ(scan.take_items().at(0).report.reason, "past-limit");
}

TEST_F(Budget, EveryReaderOfLinesStopsInEndlessJunk) {
  write("manifest", write_manifest(listing.event.manifest()) + '\n');
  write("game", file_of(certified_game(true, key_of(1))));
  const nlohmann::json audit = run("(cat manifest; yes) | playproof audit - --json").object();
  EXPECT_EQ(audit["verdict"], "damaged");
  EXPECT_EQ(audit["findings"].back()["line"], 10'001);
  EXPECT_THAT(audit["findings"].back()["message"], HasSubstr("the rest is not checked"));
  EXPECT_THAT(run("(cat manifest; yes) | playproof games -").err,
              HasSubstr("the rest is not read"));
  EXPECT_THAT(run("(cat manifest; yes) | playproof replay - --game 1").err,
              HasSubstr("no game 1 that can be read"));
  const Ran games =
      run("(tr -d '\\n' <game; echo; yes {}) | playproof verify - --json | sed -n '1p;$p'");
  EXPECT_EQ(games.column("reason"), "ok past-limit");

  LogAudit library(builtin_games());
  library.feed(read("manifest") + repeated("junk\n", 20'000));
  EXPECT_EQ(library.finish().findings_total, 10'001U);
}

TEST_F(Budget, AFloodOfBrokenCodesIsCountedAndHidesNoWholeOne) {
  write("thread", repeated("PP1-CALC-1-0\n", 10'500) + code_of(certified_game(true, key_of(1))));
  const Ran ran = run("playproof verify thread --json");
  EXPECT_EQ(ran.objects().size(), 10'001U);
  EXPECT_EQ(ran.object()["verdict"], "valid");
  EXPECT_THAT(ran.err, HasSubstr("500 more damaged codes"));
}

}  // namespace
}  // namespace playproof::test
