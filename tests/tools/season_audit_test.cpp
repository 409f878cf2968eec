// `audit --season` and `verify --event`, on the logs of honest and dishonest seasons.
#include <nlohmann/json.hpp>

#include "common/text.hpp"
#include "libverify/event/season_audit.hpp"
#include "tests/support/sandbox.hpp"
#include "tests/support/season_logs.hpp"

namespace playproof::test {
namespace {

class SeasonLogs : public Sandbox {
 protected:
  static constexpr std::size_t kMemberLine = 5;  // Its index, in the first two logs.

  SeasonLogs() {
    ok("mkdir -p season/logs season/private kept");
    for (std::size_t position = 1; position <= 3; ++position)
      publish(position, honest(position).lines);
  }

  static const SeasonLog& honest(std::size_t position) {
    static const std::vector<SeasonLog> season = sample_season();
    return season.at(position - 1);
  }

  static std::string log_path(std::size_t position) {
    return cat("season/logs/event-00", position, ".jsonl");
  }

  static std::string hex_key(std::uint64_t number) {
    return to_hex(key_of(number).public_key().bytes);
  }

  void publish(std::size_t position, const Lines& lines) const {
    write(log_path(position), text_of(lines));
  }

  // The last event, as the referee ends it after these deeds.
  void end_season(Manifest manifest, const std::function<void(SeasonLog&)>& deeds = {}) const {
    SeasonLog log(std::move(manifest));
    if (deeds) deeds(log);
    log.close(true);
    publish(3, log.lines);
  }

  // Another event 2, which also follows event 1.
  static SeasonLog second_run() {
    Manifest manifest = honest(1).next("blackjack-1");
    ++manifest.salt[2];
    SeasonLog log(manifest);
    log.close();
    return log;
  }

  nlohmann::json season(const std::string& flags = "") const {
    return run("playproof audit season/logs --season --json " + flags).object();
  }

  // "invalid event-repeated by the referee". No other key may be at fault, in any log.
  std::string outcome(const std::string& flags = "") const {
    const Ran ran = run("playproof audit season/logs --season --json " + flags);
    for (const nlohmann::json& object : ran.objects())
      EXPECT_EQ(object.value("at_fault_bytes", hex_key(100)), hex_key(100));
    const nlohmann::json whole = ran.object();
    const std::string verdict = whole["verdict"];
    EXPECT_EQ(ran.status, verdict == "valid" ? 0 : verdict == "invalid" ? 1 : 3) << ran.err;
    if (verdict == "invalid") {
      EXPECT_THAT(whole["proves"].get<std::string>(), HasSubstr("no evidence against a member"));
    }
    return cat(verdict, ' ', whole["reason"].get<std::string>(),
               whole.contains("at_fault") ? " by the referee" : "");
  }

  // "1 Sample A 200, 2 Sample B* 180", with a star for a replaced key.
  static std::string table_of(const nlohmann::json& whole) {
    return join(whole["standings"], ", ", [](const nlohmann::json& row) {
      return cat(row["rank"].dump(), ' ', row["name"].get<std::string>(),
                 row["key_replaced"].get<bool>() ? "* " : " ", row["points"].dump());
    });
  }

  // From the text of the games alone.
  static std::map<std::string, int> points_in(const Lines& log) {
    std::map<std::string, long long> best;
    for (const std::string& line : log) {
      const auto game = nlohmann::json::parse(line);
      if (!game.contains("result") || game["result"].contains("ending")) continue;
      const long long score = std::stoll(game["result"]["scores"][0].get<std::string>());
      long long& kept = best.emplace(game["seats"][0]["name"], score).first->second;
      kept = std::max(kept, score);
    }
    std::map<std::string, int> points;
    for (const auto& one : best) {
      const auto better =
          std::ranges::count_if(best, [&](const auto& other) { return other.second > one.second; });
      points[one.first] = std::array{100, 80, 65}.at(static_cast<std::size_t>(better));
    }
    return points;
  }
};

TEST_F(SeasonLogs, AnHonestSeasonIsValidAndAddsUpThePlacings) {
  EXPECT_EQ(outcome(), "valid ok");
  std::map<std::string, int> expected{{"Sample D", 0}};
  for (std::size_t position = 1; position <= 3; ++position) {
    for (const auto& [name, points] : points_in(honest(position).lines)) expected[name] += points;
  }
  const nlohmann::json whole = season();
  EXPECT_EQ(whole["season"], to_hex(SeasonId{1}));
  std::map<std::string, int> found;
  for (const nlohmann::json& row : whole["standings"]) {
    found[row["name"]] = row["points"];
    EXPECT_EQ(row["rank"].dump(), row["name"] == "Sample D" ? "null" : cat(found.size()));
    EXPECT_EQ(row["key_replaced"], row["name"] == "Sample B");
  }
  EXPECT_EQ(found, expected);
  EXPECT_EQ(whole["standings"][0]["key_bytes"], hex_key(12));

  const Ran backwards =
      ok(cat("playproof audit --season --json ", log_path(3), ' ', log_path(1), ' ', log_path(2)));
  EXPECT_EQ(backwards.object(), whole);
}

TEST_F(SeasonLogs, TiedMembersShareThePlaceAndItsPoints) {
  Manifest manifest = first_of_season();
  manifest.rules = "blackjack-1";
  manifest.options = rules("blackjack-1").certified->options;
  SeasonLog log(manifest);
  log.play("Sample B", 2, "leave");
  log.play("Sample A", 1, "leave");
  log.abandon("Sample D", 4);
  log.close(true);
  ok("rm season/logs/*");
  publish(1, log.lines);
  EXPECT_EQ(outcome(), "valid ok");
  EXPECT_EQ(table_of(season()), "1 Sample A 100, 1 Sample B 100, null Sample D 0");
}

TEST(SeasonScoring, PlacingOneNeverChanges) {
  const std::array<std::size_t, 10> ranks{1, 2, 3, 4, 5, 6, 53, 54, 55, 5000};
  EXPECT_EQ(join(ranks, " ", [](std::size_t rank) { return cat(points_for(rank)); }),
            "100 80 65 55 50 49 2 1 1 1");
}

TEST_F(SeasonLogs, AMemberLineIsForged) {
  Lines lines = honest(2).lines;
  lines[kMemberLine] = replaced(lines[kMemberLine], hex_key(12), hex_key(66));
  publish(2, lines);
  EXPECT_EQ(outcome(), "invalid member-forged");

  // The referee did sign this one, but for another log.
  lines = honest(2).lines;
  lines.insert(lines.begin() + 1, honest(1).lines[kMemberLine]);
  publish(2, lines);
  EXPECT_EQ(outcome(), "invalid member-forged");
}

TEST_F(SeasonLogs, AMemberLineIsMoved) {
  for (std::size_t position = 1; position <= 2; ++position) {
    for (const std::ptrdiff_t place : {1, 4, 6, 7}) {
      Lines lines = honest(position).lines;
      lines.erase(lines.begin() + kMemberLine);
      lines.insert(lines.begin() + place, honest(position).lines[kMemberLine]);
      publish(position, lines);
      EXPECT_EQ(outcome(), "invalid member-moved") << position << ' ' << place;
    }
    publish(position, honest(position).lines);
  }
}

TEST_F(SeasonLogs, AMemberLineIsRemoved) {
  for (std::size_t position = 1; position <= 2; ++position) {
    Lines lines = honest(position).lines;
    lines.erase(lines.begin() + kMemberLine);
    publish(position, lines);
    EXPECT_EQ(outcome(), "invalid member-missing") << position;
    publish(position, honest(position).lines);
  }
}

TEST_F(SeasonLogs, AMemberLineGivesAKeyThatIsTaken) {
  end_season(honest(2).next(), [](SeasonLog& log) { log.admit("Sample E", 1); });
  EXPECT_EQ(outcome(), "invalid wrong-member");
  end_season(honest(2).next(), [](SeasonLog& log) { log.admit("Sample B", 2); });
  EXPECT_EQ(outcome(), "invalid retired-key");
}

TEST_F(SeasonLogs, ARetiredKeyPlays) {
  end_season(honest(2).next(), [](SeasonLog& log) { log.play("Sample B", 2); });
  EXPECT_EQ(outcome(), "invalid retired-key");
  end_season(honest(2).next(), [](SeasonLog& log) {
    log.admit("Sample A", 11);
    log.play("Sample A", 1);
  });
  EXPECT_EQ(outcome(), "invalid retired-key");
}

TEST_F(SeasonLogs, AStrangerPlaysOrAMemberPlaysAsAnother) {
  for (const std::uint64_t key : {66, 3}) {
    end_season(honest(2).next(), [&](SeasonLog& log) { log.play("Sample A", key); });
    EXPECT_EQ(outcome(), "invalid wrong-entrants") << key;
  }
}

TEST_F(SeasonLogs, ANewKeyResetsTheAttempts) {
  end_season(honest(2).next(), [](SeasonLog& log) {
    log.play("Sample A", 1);
    log.play("Sample A", 1);
    log.admit("Sample A", 11);
    log.play("Sample A", 11);
  });
  EXPECT_EQ(outcome(), "invalid attempts-reset");
}

TEST_F(SeasonLogs, AKeyIsSwappedBetweenTwoEventsWithNoLine) {
  Manifest manifest = honest(2).next();
  manifest.entrants[0].key = key_of(66).public_key().bytes;
  end_season(manifest, [](SeasonLog& log) { log.play("Sample A", 66); });
  EXPECT_EQ(outcome(), "invalid members-changed by the referee");
  EXPECT_THAT(season()["message"].get<std::string>(), HasSubstr("Sample A\" has another key"));
  ok("playproof audit season/logs");  // Each log alone is sound.

  manifest = honest(2).next();
  manifest.entrants[1].key_replaced = false;
  end_season(manifest);
  EXPECT_EQ(outcome(), "invalid members-changed by the referee");
  manifest = honest(2).next();
  manifest.season->retired.clear();
  end_season(manifest);
  EXPECT_EQ(outcome(), "invalid members-changed by the referee");
}

TEST_F(SeasonLogs, AnEventIsLeftOut) {
  for (std::size_t position = 1; position <= 2; ++position) {
    ok("rm " + log_path(position));
    EXPECT_EQ(outcome(), "invalid event-missing");
    EXPECT_EQ(season()["message"], cat("the log of event ", position, " is missing"));
    publish(position, honest(position).lines);
  }
}

TEST_F(SeasonLogs, AnEventIsRunTwice) {
  write("season/logs/again.jsonl", text_of(second_run().lines));
  EXPECT_EQ(outcome(), "invalid event-repeated by the referee");
}

TEST_F(SeasonLogs, ACopyOfALogIsNoSecondRunAndCountsOnce) {
  const std::string table = table_of(season());
  const Lines& whole = honest(2).lines;
  write("season/logs/copy.jsonl", text_of(whole));
  write("season/logs/early.jsonl", text_of({whole.begin(), whole.begin() + 3}));
  EXPECT_EQ(outcome(), "valid ok");
  EXPECT_EQ(table_of(season()), table);
  EXPECT_EQ(season()["notes"].size(), 2U);
}

TEST_F(SeasonLogs, AnOpenCopyWithALineThatTheClosedLogLacksIsASecondRun) {
  const std::vector<std::function<void(SeasonLog&)>> forks{
      [](SeasonLog& log) { log.admit("Sample E", 5); },
      [](SeasonLog& log) { log.play("Sample C", 3); }};
  for (const auto& fork : forks) {
    SeasonLog early(honest(2).next());
    fork(early);
    write("season/logs/early.jsonl", text_of(early.lines));
    end_season(honest(2).next());
    EXPECT_EQ(outcome(), "invalid event-repeated by the referee");

    // While both are open, only a line in the same place shows it.
    SeasonLog rival(honest(2).next());
    publish(3, rival.lines);
    EXPECT_EQ(outcome(), "unproven season-open");
    rival.admit("Sample F", 6);
    rival.play("Sample A", 1);
    publish(3, rival.lines);
    EXPECT_EQ(outcome(), "invalid event-repeated by the referee");
  }
}

TEST_F(SeasonLogs, ACopyThatAnyoneCouldHaveEditedPutsNoKeyAtFault) {
  const Lines& whole = honest(2).lines;
  write("season/logs/edited.jsonl", text_of({whole[0], whole[3], whole[4], whole[1]}));
  EXPECT_EQ(outcome(), "valid ok");
  write("season/logs/edited.jsonl",
        text_of({whole[0], replaced(whole[kMemberLine], "Sample B", "Sample E")}));
  EXPECT_EQ(outcome(), "invalid member-forged");
}

TEST_F(SeasonLogs, AnEarlierLogWithoutItsEndIsCalledCutShort) {
  publish(1, {honest(1).lines[0]});
  EXPECT_EQ(outcome(), "unproven missing-close");
  EXPECT_THAT(season()["findings"].dump(), HasSubstr("this copy is cut short"));
}

TEST_F(SeasonLogs, VerifyPassesOverALogThatItCannotReadAndBlamesNobodyForIt) {
  Lines second = honest(2).lines;
  write("games.jsonl", text_of({honest(1).lines[2], second[4]}));
  second[0].resize(200);
  const std::string command = "playproof verify games.jsonl --json --event season/logs";
  for (const Lines& unreadable : {second, Lines()}) {
    publish(2, unreadable);
    const Ran ran = run(command);
    EXPECT_EQ(ran.status, 3);
    EXPECT_THAT(ran.err, ::testing::ContainsRegex("event-002.jsonl, line 1: .*passed over"));
    EXPECT_EQ(ran.column("reason"), "ok other-event");
    EXPECT_EQ(ran.column("player"), "Sample A -");
    EXPECT_THAT(ran.object()["message"].get<std::string>(),
                ::testing::ContainsRegex("event-002.jsonl.*no evidence against the player"));
    ok("rm -f " + log_path(3));  // One log that can be read must do as well.
  }
  publish(1, {});
  const Ran without_any = run(command);
  EXPECT_EQ(without_any.status, 2);
  EXPECT_THAT(without_any.err, HasSubstr("event-001.jsonl, line 1: "));
  EXPECT_EQ(without_any.out, "");
}

TEST_F(SeasonLogs, VerifyTakesTheNamedRefereesSeasonAndNeverTheLargerOne) {
  const std::vector<SeasonLog> strangers = sample_season(1, 66);
  for (std::size_t index = 0; index < strangers.size(); ++index)
    write(cat("season/logs/another-", index, ".jsonl"), text_of(strangers[index].lines));
  write("games.jsonl", text_of({honest(1).lines[2], strangers[0].lines[2]}));
  const std::string command = "playproof verify games.jsonl --json --event season/logs";
  const std::string named = cat(command, " --referee ", key_of(100).public_key().text());
  for (const std::size_t position : {3, 2}) {
    ok("rm " + log_path(position));
    const Ran ran = run(named);
    EXPECT_EQ(ran.column("reason"), "ok other-referee");
    EXPECT_EQ(ran.column("player"), "Sample A -");
    EXPECT_THAT(ran.err, HasSubstr("another-2.jsonl was passed over"));
  }
  const Ran unnamed = run(command);
  EXPECT_EQ(unnamed.status, 2);
  EXPECT_THAT(unnamed.err, ::testing::ContainsRegex("another-0.*event-001.*name your referee"));

  write("season/logs/next-season.jsonl", text_of(sample_season(2)[0].lines));
  const Ran of_one_key = run(named);
  EXPECT_EQ(of_one_key.status, 2);
  EXPECT_THAT(of_one_key.err, ::testing::ContainsRegex("event-001.*next-season.*two seasons"));
}

TEST_F(SeasonLogs, AnEventIsBroughtFromAnotherSeason) {
  publish(2, sample_season(2)[1].lines);
  EXPECT_EQ(outcome(), "invalid foreign-event");
  // Anyone can copy a season's ID, and must not frame its referee with that.
  publish(2, honest(2).lines);
  write("season/logs/copied-id.jsonl", text_of(sample_season(1, 66)[1].lines));
  EXPECT_EQ(outcome(), "invalid foreign-event");
}

TEST_F(SeasonLogs, TheChainIsBroken) {
  publish(2, second_run().lines);
  EXPECT_EQ(outcome(), "invalid broken-chain by the referee");

  publish(2, honest(2).lines);
  Manifest early = honest(2).next();
  early.season->opens -= 2;
  end_season(early);
  EXPECT_EQ(outcome(), "invalid broken-chain by the referee");
}

TEST_F(SeasonLogs, AnEventComesAfterTheLast) {
  SeasonLog fourth(honest(3).next());
  fourth.close(true);
  publish(4, fourth.lines);
  EXPECT_EQ(outcome(), "invalid after-close by the referee");
}

TEST_F(SeasonLogs, AnUnfinishedSeasonIsUnprovenWithAProvisionalTable) {
  const std::string table = table_of(season());
  Lines running = honest(3).lines;
  running.pop_back();
  publish(3, running);
  EXPECT_EQ(outcome(), "unproven season-open");
  EXPECT_EQ(table_of(season()), table);

  ok("rm " + log_path(3));
  EXPECT_EQ(outcome(), "unproven season-open");
  EXPECT_THAT(run("playproof audit season/logs --season").out,
              HasSubstr("Provisional season table"));
}

TEST_F(SeasonLogs, DamageIsNoSignOfCheating) {
  for (const std::size_t index : {std::size_t{0}, kMemberLine, honest(2).lines.size() - 1}) {
    Lines lines = honest(2).lines;
    lines[index].resize(lines[index].size() / 2);
    publish(2, lines);
    EXPECT_THAT(outcome(), ::testing::StartsWith("damaged ")) << index;
    EXPECT_FALSE(season().contains("at_fault"));
  }
}

TEST_F(SeasonLogs, TwoManifestsAtOnePositionPutTheRefereeAtFault) {
  write("kept/manifest-1.jsonl", honest(2).lines[0] + '\n');
  write("kept/game.json", honest(2).lines[2]);
  EXPECT_EQ(outcome("--receipt kept"), "valid ok");
  EXPECT_EQ(join(season("--receipt kept")["receipts"], " ",
                 [](const nlohmann::json& kept) { return kept["status"].get<std::string>(); }),
            "in-log in-log");

  write("kept/manifest-2.jsonl", second_run().lines[0] + '\n');
  EXPECT_EQ(outcome("--receipt kept"), "invalid event-repeated by the referee");
  // Withholding the log does not hide it.
  ok(cat("rm ", log_path(2), ' ', log_path(3)));
  EXPECT_EQ(outcome("--receipt kept"), "invalid event-repeated by the referee");
}

TEST_F(SeasonLogs, AManifestThatTheRefereeDidNotSignBlamesNobody) {
  write("kept/manifest-1.jsonl", replaced(honest(2).lines[0], "Weekly 2", "Weekly 9"));
  write("kept/manifest-2.jsonl", sample_season(1, 66)[1].lines[0]);
  write("kept/manifest-3.jsonl", honest(2).lines[0].substr(0, 400));
  EXPECT_EQ(outcome("--receipt kept"), "valid ok");
  const nlohmann::json receipts = season("--receipt kept")["receipts"];
  ASSERT_EQ(receipts.size(), 3U);
  for (const nlohmann::json& kept : receipts) EXPECT_EQ(kept["status"], "unrelated");
}

TEST_F(SeasonLogs, ThePagesFileOfReceiptsShowsAGameThatWasLeftOut) {
  const Lines& played = honest(3).lines;
  for (const Lines& kept : {Lines{honest(1).lines[0], played[0], played[2]},
                            Lines{played[2], honest(1).lines[0], played[0]}}) {
    write("receipts.jsonl", text_of(kept));
    EXPECT_EQ(outcome("--receipt receipts.jsonl"), "valid ok");
    EXPECT_EQ(season("--receipt receipts.jsonl")["receipts"].size(), 3U);
    EXPECT_EQ(ok("playproof verify receipts.jsonl --json").column("verdict"), "valid");
    ok("playproof audit . --season");
    const Ran as_log = run("playproof audit receipts.jsonl");
    EXPECT_EQ(as_log.status, 2);
    EXPECT_THAT(as_log.err, HasSubstr("give it with --receipt"));
  }

  end_season(honest(2).next());
  EXPECT_EQ(outcome("--receipt receipts.jsonl"), "invalid receipt-missing by the referee");
}

TEST_F(SeasonLogs, KeptManifestsAmongSavedGamesRaiseNoAlarm) {
  write("kept/manifest-1.jsonl", honest(1).lines[0] + '\n');
  write("kept/game.json", honest(1).lines[2]);
  const Ran ran = ok("playproof verify kept --json");
  EXPECT_EQ(ran.column("verdict"), "valid");
  EXPECT_EQ(ran.err, "");
  EXPECT_THAT(ok("playproof verify kept/*").err, HasSubstr("manifest, and no game"));
  EXPECT_THAT(ok(cat("playproof audit ", log_path(1), " --receipt kept")).err,
              HasSubstr("The kept manifests were not used"));
}

TEST_F(SeasonLogs, TheNamedRefereeMustHaveSignedIt) {
  const std::string flag = "--referee " + key_of(100).public_key().text();
  EXPECT_EQ(outcome(flag), "valid ok");
  EXPECT_EQ(season(flag)["assurance"], "refereed");
  EXPECT_EQ(outcome("--referee " + key_of(66).public_key().text()), "untrusted other-referee");
}

TEST_F(SeasonLogs, EveryVerdictSaysThatWhoeverServedThePageCouldHaveMoved) {
  write("game.json", honest(1).lines[2]);
  for (const std::string& command :
       {std::string("audit season/logs --season"), "audit " + log_path(1),
        std::string("verify game.json --event season/logs")}) {
    EXPECT_THAT(ok(cat("playproof ", command, " --json")).object().dump(),
                HasSubstr("could have moved for any who did"))
        << command;
  }
}

TEST_F(SeasonLogs, NothingPrivateIsRead) {
  write("season/private/members.jsonl", "{\"playproof\":2,\"secret\":\"sample-secret\"}\n{}\n");
  write("season/private/store.sqlite", "");
  write("season/private/changed-event-003.jsonl", honest(3).lines[2]);
  for (const char* command : {"audit season --season", "audit . --season", "audit season"}) {
    const Ran ran = ok(cat("playproof ", command));
    EXPECT_THAT(ran.out + ran.err, Not(HasSubstr("private"))) << command;
  }
  const Ran verified = run("playproof verify season");
  EXPECT_THAT(verified.out + verified.err, Not(HasSubstr("private")));
}

TEST_F(SeasonLogs, WithoutTheFlagEachLogStandsAloneAndThereIsAHint) {
  const Ran all = ok("playproof audit season/logs --json");
  EXPECT_EQ(all.column("position"), "1 2 3");
  EXPECT_THAT(all.err, HasSubstr("Add --season"));
  const Ran one = ok("playproof audit --csv one.csv " + log_path(2));
  EXPECT_EQ(one.err, "");
  EXPECT_THAT(one.out, ::testing::ContainsRegex("Sample B[^\n]*key replaced"));
  EXPECT_THAT(one.out, Not(::testing::ContainsRegex("Sample A[^\n]*key replaced")));
  EXPECT_THAT(read("one.csv"), HasSubstr(",key_replaced,season,event_name,"));
}

TEST_F(SeasonLogs, TheFlagIsRefusedWhereThereIsNoSeason) {
  const Ran ran = run("playproof audit --season " +
                      shell_word(source_path("tests/corpus/logs/refereed.jsonl")));
  EXPECT_EQ(ran.status, 2);
  EXPECT_THAT(ran.err, HasSubstr("no log here is a season's"));
}

TEST_F(SeasonLogs, TheTableIsAlsoTextASheetAndAPage) {
  end_season(honest(2).next(), [](SeasonLog& log) { log.admit("=1+1</script>", 5); });
  const std::string command = "playproof audit season/logs --season --csv t.csv --html t.html";
  ok(command);
  const Ran ran = ok(command);  // Both replace an earlier report.
  EXPECT_THAT(ran.out, HasSubstr("Sample Cup: 3 events, 5 members"));
  EXPECT_THAT(ran.out, ::testing::ContainsRegex("Season table(.|\n)*Sample B[^\n]*key replaced"));
  const Lines sheet = lines_of(read("t.csv"));
  ASSERT_EQ(sheet.size(), 6U);
  EXPECT_THAT(sheet[0], HasSubstr("rank,name,points,scoring,key_replaced,key_ends,season,verdict,"
                                  "seals_checked,event_1,event_2,event_3"));
  EXPECT_THAT(sheet[5], HasSubstr("'=1+1"));
  const std::string page = read("t.html");
  EXPECT_THAT(page, HasSubstr("The season is whole, and its table is right."));
  EXPECT_THAT(page, HasSubstr("playproof audit logs --season"));
  EXPECT_THAT(page, Not(HasSubstr("1</script>")));
}

TEST_F(SeasonLogs, VerifyNamesTheMembersAcrossAChangeOfKey) {
  const Lines& second = honest(2).lines;
  write("games.jsonl", text_of({honest(1).lines[4], second[4], second[7], honest(1).lines[7]}));
  for (const std::string& logs : {std::string("season"), std::string("season/logs"),
                                  cat(log_path(2), " --event ", log_path(1))}) {
    const Ran ran = ok("playproof verify games.jsonl --json --event " + logs);
    EXPECT_EQ(ran.column("player"), "Sample B Sample B Sample B Sample C") << logs;
    EXPECT_THAT(ran.objects().at(2).dump(), HasSubstr("only the referee's word"));
  }
  // A member has one row in an event, whichever of their keys played.
  write("games.jsonl", text_of({second[4], second[7]}));
  EXPECT_EQ(ok("playproof verify games.jsonl --json --rank --event season").column("player"),
            "Sample B");
}

TEST_F(SeasonLogs, VerifyNamesNobodyForAGameThatTheLogsDoNotHold) {
  SeasonLog unpublished(honest(2).next());
  write("games.jsonl", text_of({line_of(unpublished.play("Sample C", 3)),
                                sample_season(1, 66)[0].lines[2], honest(1).lines[2]}));
  const std::string command = "playproof verify games.jsonl --json --event season/logs";
  const Ran ran = run(command);
  EXPECT_EQ(ran.column("reason"), "not-in-log other-event ok");
  EXPECT_EQ(ran.column("player"), "- - Sample A");

  publish(2, second_run().lines);
  const Ran in_false_season = run(command);
  EXPECT_EQ(in_false_season.column("player"), "- - -");
  EXPECT_THAT(in_false_season.object().dump(), HasSubstr("invalid (broken-chain)"));
}

}  // namespace
}  // namespace playproof::test
