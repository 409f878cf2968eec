// What a crash may lose, and what may be done to a log, with the disk in the test's hands.
#include "tests/support/memory_referee.hpp"
#include "tests/support/sandbox.hpp"

namespace playproof::test {
namespace {

using Next = RemoteSeat::Next;

Manifest one_attempt(const std::string& rules_name = "calc-1") {
  Manifest manifest = sample_manifest(true);
  manifest.rules = rules_name;
  manifest.options = rules(rules_name).certified->options;
  manifest.attempts = 1;
  return manifest;
}

TEST(HostStore, WhatAPlayerHasSeenSurvivesEveryCrash) {
  for (const char* game : {"calc-1", "blackjack-1"}) {
    Random random(seed_of(7), Random::Purpose::kBot, 0);
    MemoryReferee referee(one_attempt(game));
    auto& player = referee.player(1);
    referee.join(player);
    int crashes = 0;
    // The seat throws if the referee changes a move that it has shown.
    while (player.next == Next::kMove) {
      const bool loses_write = random.below(2) == 0;
      if (loses_write) referee.hold_disk();
      const std::size_t heard = player.heard.size();
      referee.move(player);
      EXPECT_EQ(player.heard.size() == heard, loses_write);
      if (player.next == Next::kConclude) break;
      referee.crash();
      ++crashes;
      referee.join(player);
    }
    EXPECT_GT(crashes, 1);
    EXPECT_EQ(player.seat.final_record().ending->kind, Ending::Kind::kFinished);
    EXPECT_EQ(player.seat.discrepancy(check(player.seat.final_record())).english(), "");
    EXPECT_EQ(referee.log().size(), 3U);
    referee.close();
    EXPECT_EQ(findings_of(audit_of(referee.log())), "valid:");
  }
}

TEST(HostStore, AGameThatItCannotGoOnWithIsVoidedAndNeverBegunAgain) {
  const std::vector<std::function<std::string(std::string)>> edits{
      [](const std::string&) { return ""; },
      [](std::string kept) { return kept.erase(kept.size() - 5); },
      [](const std::string& kept) {
        return replaced(kept, "\"moves\":[", "\"moves\":[\"draw\",");
      }};
  for (const auto& edit : edits) {
    MemoryReferee referee(one_attempt());
    auto& player = referee.player(1);
    referee.join(player);
    referee.move(player);
    std::string& kept = referee.disk.committed.facts.at("secret/game/1");
    kept = edit(kept);
    referee.crash();
    EXPECT_THAT(referee.log().back(), HasSubstr(R"("type":"void")"));
    const Header lost = player.seat.start()->header;
    referee.play(player);
    EXPECT_NE(std::get<CommittedDeal>(player.seat.start()->header.deal).commitment,
              std::get<CommittedDeal>(lost.deal).commitment);
    referee.close();
    const Audit audit = audit_of(referee.log());
    EXPECT_EQ(findings_of(audit), "valid:");
    EXPECT_EQ(audit.standings.at(0).voided, 1U);
  }
}

TEST(HostStore, WhateverIsDoneToALogIsMended) {
  MemoryReferee referee(sample_manifest(true));
  referee.play(referee.player(1));
  const std::string whole = referee.disk.logs.at(1);
  for (const std::string& changed :
       Lines{"", whole.substr(0, whole.size() - 9), "\xEF\xBB\xBF" + whole,
             replaced(whole, "\n", "\r\n"), whole + "notes\n",
             replaced(whole, "Sample A", "Sample Z")}) {
    for (const bool is_running : {true, false}) {
      referee.disk.logs[1] = changed;
      is_running ? referee.wait(std::chrono::seconds(1)) : referee.crash();
      EXPECT_EQ(referee.disk.logs.at(1), whole) << changed;
    }
  }
  referee.disk.logs.clear();
  referee.crash();
  EXPECT_EQ(referee.disk.logs.at(1), whole);
}

TEST(HostStore, OneThatIsLostOrBehindErasesNothingAndGivesNoFinishedAttemptBack) {
  for (const bool is_lost : {true, false}) {
    MemoryReferee referee(one_attempt());
    referee.join(referee.player(2));
    const MemoryDisk::Store copy = referee.disk.committed;
    referee.move(referee.player(2));
    referee.play(referee.player(1));
    const std::string whole = referee.disk.logs.at(1);
    referee.disk.committed = is_lost ? MemoryDisk::Store() : copy;
    referee.crash();
    EXPECT_THAT(referee.disk.logs.at(1), ::testing::StartsWith(whole));
    // To go on from the copy would take back a move whose cards were seen.
    EXPECT_THAT(referee.log().back(), HasSubstr(R"("type":"void")"));
    referee.play(referee.player(1));
    EXPECT_EQ(referee.player(1).refusal, "no-attempts-left");
  }
}

TEST(HostStore, AForkIsRefusedAndBothSidesAreKept) {
  MemoryReferee referee(one_attempt());
  const MemoryDisk start = referee.disk;
  referee.play(referee.player(1));
  const std::string other = referee.disk.logs.at(1);
  referee.disk = start;
  referee.crash();
  referee.play(referee.player(2));
  referee.disk.logs[1] = other;
  EXPECT_THAT([&] { referee.crash(); }, ::testing::ThrowsMessage<Mistake>(HasSubstr("two copies")));
  EXPECT_EQ(referee.disk.logs.at(1), other);
}

TEST(HostStore, ARestoredCopyDealsNoDeckThatWasSeenAndItsClosingOpensNone) {
  MemoryReferee referee(one_attempt());
  const MemoryDisk copy = referee.disk;
  referee.play(referee.player(1));
  const Record seen = referee.player(1).seat.final_record();
  referee.disk = copy;
  referee.crash();
  referee.play(referee.player(1));
  const Record again = referee.player(1).seat.final_record();
  EXPECT_EQ(slot_of(again), slot_of(seen));
  EXPECT_NE(again.ending->secret, seen.ending->secret);
  referee.close();
  EXPECT_THAT(referee.log().back(), Not(HasSubstr("master")));
  const Audit audit = audit_of(referee.log(), {{"receipt", check(seen)}});
  EXPECT_EQ(audit.reason, "receipt-contradicted");
  EXPECT_THAT(meaning_of(audit).english(), HasSubstr("restored from a backup looks the same"));
}

}  // namespace
}  // namespace playproof::test
