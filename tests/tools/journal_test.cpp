// What a crash may lose, with the disk in the test's hands.
#include "tests/support/memory_referee.hpp"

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

std::string ending_of(const MemoryReferee& referee) {
  const auto ending = verify(referee.log().back(), builtin_games()).record.value().ending;
  return !ending ? "open" : ending->cause.empty() ? "finished" : ending->cause;
}

TEST(Journal, WhatAPlayerHasSeenSurvivesEveryCrash) {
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
      EXPECT_EQ(referee.crash().waiting, 1U);
      ++crashes;
      referee.join(player);
    }
    EXPECT_GT(crashes, 1);
    ASSERT_EQ(ending_of(referee), "finished");
    EXPECT_EQ(player.seat.discrepancy(check(player.seat.final_record())).english(), "");
    EXPECT_EQ(referee.log().size(), 3U);
    referee.close();
    EXPECT_EQ(findings_of(audit_of(referee.log())), "valid:");
  }
}

TEST(Journal, RejoiningShowsNothingOfAMoveThatIsNotOnDisk) {
  MemoryReferee referee(one_attempt());
  auto& player = referee.player(1);
  referee.join(player);
  referee.hold_disk();
  referee.move(player);
  referee.disconnect(player);
  referee.join(player);
  EXPECT_THAT(player.heard.back(), HasSubstr(R"("type":"hello")"));
  referee.release_disk();
  EXPECT_EQ(player.next, Next::kSaveStart);
}

TEST(Journal, AMoveSentEarlyIsAnsweredOnlyOnceTheLastIsOnDisk) {
  MemoryReferee referee(one_attempt());
  auto& player = referee.player(1);
  referee.join(player);
  referee.hold_disk();
  referee.move(player);
  referee.send(player, player.seat.ready());
  referee.send(player, wire::write(wire::Play{}, rules()));
  EXPECT_EQ(player.refusal, "");
  referee.release_disk();
  EXPECT_EQ(player.refusal, "bad-signature");
}

TEST(Journal, OneThatCannotSayWhatWasPlayedVoidsTheGame) {
  using Edit = std::function<std::optional<std::string>(const Lines&)>;
  const std::map<std::string, Edit> edits{
      {"missing", [](const Lines&) { return std::nullopt; }},
      {"empty", [](const Lines&) { return ""; }},
      {"without the game", [](const Lines& lines) { return text_of({lines[0], lines[1]}); }},
      {"with its last line garbled",
       [](Lines lines) { return lines.back()[3] = '\0', text_of(lines); }},
      {"with a move left out",
       [](Lines lines) { return lines.erase(lines.end() - 2), text_of(lines); }},
  };
  for (const auto& [name, edit] : edits) {
    MemoryReferee referee(one_attempt());
    auto& player = referee.player(1);
    referee.join(player);
    referee.move(player);
    referee.move(player);
    referee.journal() = edit(lines_of(*referee.journal()));
    EXPECT_EQ(referee.crash().voided, 1U) << name;
    EXPECT_EQ(ending_of(referee), "crash") << name;
  }
}

TEST(Journal, ATornLastLineIsAMoveThatWasNeverAnswered) {
  MemoryReferee referee(one_attempt());
  auto& player = referee.player(1);
  referee.join(player);
  referee.move(player);
  const std::vector<Played> shown = player.seat.history();
  *referee.journal() += R"({"slot":1,"moves":["dr)";
  EXPECT_EQ(referee.crash().waiting, 1U);
  referee.join(player);
  EXPECT_EQ(player.seat.history(), shown);
}

TEST(Journal, ALogThatIsBehindItIsRefused) {
  for (const std::size_t kept : {1, 2}) {
    MemoryReferee referee(one_attempt());
    auto& player = referee.player(1);
    referee.join(player);
    while (player.next == Next::kMove) referee.move(player);
    referee.crash();
    referee.log().resize(kept);
    EXPECT_THAT([&] { referee.crash(); }, ::testing::ThrowsMessage<Mistake>(
                                              HasSubstr(cat("it has ", kept, " of the 3 lines"))));
  }
}

TEST(Journal, OneFromALaterReleaseIsRefusedAndNotOverwritten) {
  MemoryReferee referee(one_attempt());
  referee.journal() = "{\"playproof\":2,\"new\":true}\n";
  EXPECT_THAT([&] { referee.crash(); },
              ::testing::ThrowsMessage<Mistake>(HasSubstr("later release")));
}

TEST(Journal, ItIsRewrittenAsItGrowsAndKeepsTheOpenGames) {
  Manifest manifest = one_attempt("blackjack-1");
  manifest.attempts = 0;
  MemoryReferee referee(manifest, {.games_per_minute = 10'000});
  auto& slow = referee.player(1);
  referee.join(slow);
  referee.move(slow);
  std::size_t longest = 0;
  for (int game = 0; game < 1000 && referee.journal()->size() >= longest; ++game) {
    longest = referee.journal()->size();
    auto& quick = referee.player(2);
    quick.seat = RemoteSeat(builtin_games(), quick.key, "Sample", key_of(100).public_key());
    referee.join(quick);
    while (quick.next == Next::kMove) referee.move(quick);
  }
  EXPECT_LT(referee.journal()->size(), longest / 10);
  const std::vector<Played> shown = slow.seat.history();
  EXPECT_EQ(referee.crash().waiting, 1U);
  referee.join(slow);
  EXPECT_EQ(slow.seat.history(), shown);
}

TEST(Journal, WritesInOneBatchKeepTheirOrder) {
  RefereeOrders::Write batch{"a", "1"};
  batch.append({"b", "2", true});
  batch.append({"c", "3"});
  EXPECT_EQ(cat(batch.log, ' ', batch.journal), "abc 23");
  EXPECT_TRUE(batch.replaces_journal);
}

}  // namespace
}  // namespace playproof::test
