// The referee's deadlines, to the millisecond. A deadline itself is still in time.
#include "tests/support/memory_referee.hpp"
#include "tools/kit/host/waking_time.hpp"

namespace playproof::test {
namespace {

using namespace std::chrono_literals;
using Next = RemoteSeat::Next;

Manifest event_with(std::chrono::milliseconds move_time, std::string rules_name = "calc-1") {
  Manifest manifest = sample_manifest(true);
  manifest.rules = std::move(rules_name);
  manifest.options = rules(manifest.rules).certified->options;
  manifest.move_time_ms = move_time.count();
  return manifest;
}

// Of the log's last game: "timeout after 10 s", or "open".
std::string last_ending(const MemoryReferee& referee) {
  const Report report = verify(referee.log().back(), builtin_games());
  const auto& ending = report.record.value().ending;
  if (!ending) return "open";
  return cat(ending->cause.empty() ? "finished" : ending->cause, " after ",
             ending->time.value() - kNoon, " s");
}

TEST(RefereeClock, EachMoveGetsItsWholeTimeAndNoMore) {
  MemoryReferee referee(event_with(10s));
  auto& player = referee.player(1);
  referee.join(player);
  referee.wait(10s);
  referee.move(player);
  referee.wait(10s);
  EXPECT_EQ(last_ending(referee), "open");
  referee.wait(1ms);
  EXPECT_EQ(last_ending(referee), "timeout after 20 s");
  ASSERT_EQ(player.next, Next::kConclude);
  EXPECT_EQ(player.seat.final_record().ending->kind, Ending::Kind::kAbandoned);
  EXPECT_EQ(player.connection, 0U);
}

TEST(RefereeClock, TheGraceTimeCountsFromTheDisconnect) {
  MemoryReferee referee(event_with(1h), {.grace_seconds = 60});
  auto& player = referee.player(1);
  referee.join(player);
  referee.wait(100s);
  referee.disconnect(player);
  referee.wait(60s);
  EXPECT_EQ(last_ending(referee), "open");
  referee.wait(1ms);
  EXPECT_EQ(last_ending(referee), "disconnected after 160 s");

  referee.join(player);
  ASSERT_EQ(player.next, Next::kConclude);
  EXPECT_EQ(line_of(player.seat.final_record()), referee.log().back());
}

TEST(RefereeClock, APlayerWhoRejoinsInTimeFinishesTheSameGame) {
  MemoryReferee referee(event_with(1h), {.grace_seconds = 60});
  auto& player = referee.player(1);
  referee.join(player);
  referee.move(player);
  referee.disconnect(player);
  referee.wait(60s);
  referee.join(player);
  referee.wait(120s);
  while (player.next == Next::kMove) referee.move(player);
  ASSERT_EQ(last_ending(referee), "finished after 180 s");
  EXPECT_EQ(player.seat.discrepancy(check(player.seat.final_record())).english(), "");
  EXPECT_EQ(referee.log().size(), 3U);
}

TEST(RefereeClock, RejoiningWinsNoTimeForAMove) {
  MemoryReferee referee(event_with(10s));
  auto& player = referee.player(1);
  referee.join(player);
  referee.wait(9s);
  referee.disconnect(player);
  referee.join(player);
  ASSERT_EQ(player.next, Next::kMove);
  referee.wait(1001ms);
  EXPECT_EQ(last_ending(referee), "timeout after 10 s");
}

TEST(RefereeClock, ASilentConnectionIsDroppedButAThinkingPlayerIsNot) {
  MemoryReferee referee(event_with(1h), {.idle_seconds = 30});
  auto& thinking = referee.player(1);
  auto& silent = referee.player(2);
  referee.join(thinking);
  referee.wait(5s);
  referee.connect(silent);
  referee.wait(30s);
  EXPECT_NE(silent.connection, 0U);
  referee.wait(1ms);
  EXPECT_EQ(silent.refusal, "idle");
  EXPECT_EQ(silent.connection, 0U);
  EXPECT_NE(thinking.connection, 0U);
  EXPECT_EQ(referee.log().size(), 2U);
}

TEST(RefereeClock, AnAddressMayBeginAgainAfterAMinute) {
  MemoryReferee referee(event_with(1h), {.games_per_minute = 1});
  referee.join(referee.player(1));
  auto& second = referee.player(2);
  referee.wait(60s);
  referee.join(second);
  EXPECT_EQ(second.refusal, "too-fast");
  referee.wait(1ms);
  referee.join(second);
  EXPECT_EQ(second.next, Next::kMove);
}

TEST(RefereeClock, ClosingAfterAWeekVoidsTheOpenGameAndRecordsTheTime) {
  constexpr std::chrono::seconds kWeek = 7 * 24h;
  MemoryReferee referee(event_with(1h));
  referee.wait(kWeek);
  referee.join(referee.player(1));
  referee.connect(referee.player(2));
  referee.pause();
  EXPECT_EQ(last_ending(referee), "open");
  EXPECT_EQ(referee.player(1).refusal, "paused");
  EXPECT_EQ(referee.player(2).refusal, "paused");

  referee.wait(5s);
  referee.close();
  const JsonDocument closing(referee.log().back());
  EXPECT_EQ(read_closing(closing.root(), {.scoring = Scoring::kWins}).time,
            kNoon + kWeek.count() + 5);
  const Audit audit = audit_of(referee.log());
  EXPECT_EQ(findings_of(audit), "valid:");
  EXPECT_EQ(audit.standings.at(0).voided, 1U);
  EXPECT_EQ(audit.standings.at(0).games, 0U);
}

TEST(RefereeClock, AfterARestartAGameWaitsAndItsClockStartsWhenThePlayerIsBack) {
  MemoryReferee referee(event_with(10s), {.grace_seconds = 5});
  auto& player = referee.player(1);
  referee.join(player);
  referee.wait(9s);
  referee.crash();
  referee.wait(3600s);
  referee.join(player);
  referee.wait(10s);
  EXPECT_EQ(last_ending(referee), "open");
  referee.wait(1ms);
  EXPECT_EQ(last_ending(referee), "timeout after 3619 s");
}

TEST(RefereeClock, AfterALongStopAGameWaitsForAPlayerWhoseClientGaveUp) {
  MemoryReferee referee(event_with(10s), {.grace_seconds = 5});
  auto& player = referee.player(1);
  referee.join(player);
  referee.wake();
  referee.move(player);
  referee.disconnect(player);
  referee.wait(3600s);
  EXPECT_EQ(last_ending(referee), "open");
  referee.join(player);
  referee.wait(10001ms);
  EXPECT_EQ(last_ending(referee), "timeout after 3610 s");
}

TEST(RefereeClock, AfterALongStopALaterMoveStartsTheClockAgain) {
  MemoryReferee referee(event_with(10s));
  referee.join(referee.player(1));
  referee.wake();
  referee.wait(60s);
  referee.move(referee.player(1));
  referee.wait(10001ms);
  EXPECT_EQ(last_ending(referee), "timeout after 70 s");
}

TEST(WakingTime, StandsDuringAStopAndWhileTheRefereeCatchesUp) {
  WakingTime waking(1000ms);
  EXPECT_EQ(waking.at(1050ms), 50ms);
  EXPECT_EQ(waking.at(1250ms), 250ms);
  EXPECT_FALSE(waking.take_long_stop());
  std::chrono::milliseconds steady = 1h;
  for (; steady <= 1h + 2s; steady += 50ms) EXPECT_EQ(waking.at(steady), 250ms);
  EXPECT_EQ(waking.at(steady), 300ms);
  EXPECT_TRUE(waking.take_long_stop());
  EXPECT_FALSE(waking.take_long_stop());
}

TEST(RefereeWire, EveryTurnListsTheLegalMoves) {
  for (const Rules& game : builtin_games().all()) {
    if (!game.certified) continue;
    MemoryReferee referee(event_with(1h, game.name));
    auto& player = referee.player(1);
    referee.join(player);
    while (player.next == Next::kMove) referee.move(player);
    EXPECT_EQ(last_ending(referee), "finished after 0 s") << game.name;
    EXPECT_THAT(text_of(player.heard),
                HasSubstr(game.name == "calc-1" ? R"("legal":["draw",)" : R"("legal":["bet1",)"));
  }
}

}  // namespace
}  // namespace playproof::test
