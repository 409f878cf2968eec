// A board's decisions, on a simulated clock and disk: who may join, its weeks, and timed runs.
#include <nlohmann/json.hpp>
#include "common/text.hpp"
#include "libverify/crypto/crypto.hpp"
#include "libverify/event/season_audit.hpp"
#include "libverify/record/canonical.hpp"
#include "libverify/record/pace.hpp"
#include "tests/support/memory_referee.hpp"
#include "tests/support/script_games.hpp"

namespace playproof::test {
namespace {

using namespace std::chrono_literals;

class HostBoard : public ::testing::Test {
 protected:
  using Player = MemoryHost::Player;

  void begin(const std::string& source) {
    const Rules& first = load(source);
    board_.emplace(first, script_games().games());
  }
  MemoryBoard& board() { return board_.value(); }

  Player& named(std::uint64_t number, const std::string& name) {
    Player& player = board().player(number);
    player.name = name;
    player.forget_game();
    return player;
  }

  // Gives the reason of the refusal, if there is one.
  std::string play(std::uint64_t number, const std::string& name) {
    board().play(named(number, name));
    return board().player(number).refusal;
  }

  Player& begin_run(std::uint64_t number) {
    Player& player = named(number, cat("Sample ", number));
    board().join(player);
    EXPECT_EQ(player.next, RemoteSeat::Next::kRun) << player.refusal;
    return player;
  }

  // One second's ticks, with one input among them.
  static std::string second_of(Player& player) {
    std::string line = player.seat.tick(1);
    for (int tick = 1; tick < 10; ++tick) line += player.seat.tick(0);
    return line;
  }

  // Each second of the game takes `pace`. Returns how the run ended.
  std::string run_at(Player& player, std::chrono::milliseconds pace) {
    while (player.connection != 0) {
      board().wait(pace);
      if (player.connection != 0) board().send(player, second_of(player));
    }
    return outcome_of(player);
  }

  static std::string outcome_of(const Player& player) {
    const Ending& ending = player.seat.final_record().ending.value();
    return cat(ending_name(ending.kind), ' ', ending.cause, ' ', ending.scores[0]);
  }

  SeasonAudit audited() {
    std::vector<AuditedLog> logs;
    logs.reserve(board().disk.logs.size());
    for (const auto& [event, text] : board().disk.logs)
      logs.push_back({cat(event), auditor_of_text(text, {}, script_games().games()).result()});
    return audit_season(std::move(logs));
  }

  // Nothing may be wrong with the logs, though the last is open.
  std::string all_time() {
    const SeasonAudit season = audited();
    EXPECT_EQ(season.verdict, Verdict::kUnproven) << season.message.english();
    return join(season.standings, ", ", [](const SeasonAudit::Row& row) {
      return cat(row.name, ' ', row.best.merit.value(), " in ", row.best_event);
    });
  }

  std::int64_t closes() { return board().host().ledger().outlines().back().season->closes; }
  std::uint64_t weeks() { return board().host().ledger().position(); }
  void end_week() {
    board().wait(std::chrono::seconds(closes() - board().now().utc));
    board().wait(1s);
  }

 private:
  std::optional<MemoryBoard> board_;
};

TEST_F(HostBoard, NamesAreFirstComeAndLastFromWeekToWeek) {
  begin(counting_rules());
  EXPECT_EQ(play(1, "Sample"), "");
  for (const char* name : {"Sample", "sample", "S\u0430mple", "SampIe"})
    EXPECT_EQ(play(2, name), "name-taken") << name;
  EXPECT_EQ(play(2, ""), "name-needed");
  end_week();
  board().crash();
  EXPECT_EQ(play(2, "Sample"), "name-taken");
  EXPECT_EQ(play(2, "샘플"), "");
  EXPECT_THAT(text_of(board().log(2)), Not(HasSubstr(R"("Sample")")));
  EXPECT_EQ(play(1, "Another"), "");
  EXPECT_EQ(board().player(1).seat.final_record().header.seats[0].name, "Sample");
  EXPECT_EQ(all_time(), "Sample 3 in 1, 샘플 3 in 2");
}

TEST_F(HostBoard, TwoWhoAskForOneNameAtOnceDoNotBothGetIt) {
  begin(counting_rules());
  Player& first = named(1, "Sample");
  Player& second = named(2, "Sample");
  board().connect(first);
  board().connect(second);
  board().hold_disk();
  board().send(first, first.seat.join());
  board().send(second, second.seat.join());
  board().release_disk();
  EXPECT_EQ(cat(first.refusal, '/', second.refusal), "/name-taken");
}

TEST_F(HostBoard, OneAddressRunsOutOfNamesAndOthersPlayOn) {
  begin(counting_rules());
  for (std::uint64_t number = 1; number <= 30; ++number)
    ASSERT_EQ(play(number, cat("Sample ", number * 222)), "");
  EXPECT_EQ(play(31, "Late"), "address-limit");
  EXPECT_THAT(board().news, HasSubstr("the address 127.0.0.1 has reached its daily limit"));
  EXPECT_EQ(play(1, ""), "");
  board().player(32).address = "127.0.0.2";
  EXPECT_EQ(play(32, "Neighbour"), "");
  board().wait(1h);
  EXPECT_EQ(play(31, "Late"), "");
}

TEST_F(HostBoard, ANearlyFullDiskBeginsNoGameAndSaysSo) {
  begin(counting_rules());
  board().disk.room = 200 << 20;
  EXPECT_EQ(play(1, "Sample"), "full");
  EXPECT_THAT(board().news, HasSubstr("of the disk are free"));
  board().disk.room = 300 << 20;
  EXPECT_EQ(play(1, "Sample"), "");
}

TEST_F(HostBoard, AfterALongStopItGoesOnWithinAnHour) {
  begin(counting_rules());
  play(1, "Sample");
  board().pause();
  board().crash(24h * 400);
  EXPECT_EQ(play(1, ""), "paused");
  board().wait(30min);
  board().crash();
  EXPECT_EQ(weeks(), 1U);
  board().wait(30min);
  EXPECT_EQ(weeks(), 2U);
  EXPECT_EQ(play(1, ""), "");
  EXPECT_EQ(all_time(), "Sample 3 in 1");
}

TEST_F(HostBoard, ItsDatesGoBackWhenAWrongClockIsPutRight) {
  begin(counting_rules());
  const std::int64_t true_close = closes();
  for (const std::chrono::seconds error : {24h * 3650, -24h * 3650}) {
    board().jump(error);
    board().wait(1h);
    board().wait(1s);
    EXPECT_EQ(play(1, "Sample"), "");
  }
  EXPECT_EQ(weeks(), 3U);
  EXPECT_EQ(closes(), true_close);
  EXPECT_EQ(all_time(), "Sample 3 in 2");
}

TEST_F(HostBoard, NewRulesBeginANewTableAndTheOldGamesStayCheckable) {
  begin(counting_rules("score: () => 999,"));
  play(1, "Sample A");
  board().rules = &load(counting_rules());
  board().crash();
  ASSERT_EQ(weeks(), 2U);
  const auto& opened = board().host().ledger().outlines();
  EXPECT_EQ(opened[1].name, opened[0].name + " (2)");
  EXPECT_EQ(play(2, "Sample B"), "");
  EXPECT_EQ(all_time(), "Sample B 3 in 2");
  EXPECT_EQ(audited().events[0].audit.verdict, Verdict::kValid);

  board().rules = &load(counting_rules(R"(name: "other-1", codeWord: "OTHER",)"));
  EXPECT_THROW(board().crash(), Mistake);
}

TEST_F(HostBoard, TheModeratorsChangesReachMembersOfEarlierWeeks) {
  begin(counting_rules());
  play(1, "Rude");
  play(2, "Cheat");
  end_week();
  board().moderate([](Book& book) {
    book.rename("Rude", "Polite");
    book.remove("Cheat", true, "a sample reason");
  });
  board().crash();
  EXPECT_EQ(play(2, ""), "removed");
  EXPECT_EQ(play(3, "Rude"), "name-taken");
  EXPECT_EQ(all_time(), "Polite 3 in 1");
}

TEST_F(HostBoard, ARunInTimeFinishesAndASlowOrFastOneIsCut) {
  begin(ticking_rules(600));
  EXPECT_EQ(run_at(begin_run(1), 1000ms), "finished  60600");
  EXPECT_EQ(run_at(begin_run(2), 2000ms), "cut late 6060");
  EXPECT_EQ(run_at(begin_run(3), 990ms), "cut early 0");
  EXPECT_EQ(all_time(), "Sample 1 60600 in 1, Sample 2 6060 in 1, Sample 3 0 in 1");
}

TEST_F(HostBoard, AShortStallCutsNoRunAndALongOneBuysNoTime) {
  begin(ticking_rules(600));
  const auto after_stall = [&](std::uint64_t number, int seconds) {
    Player& player = begin_run(number);
    board().stall(seconds * 1s);
    for (int second = 0; second < seconds && player.connection != 0; ++second)
      board().send(player, second_of(player));
    return run_at(player, 1000ms);
  };
  EXPECT_EQ(after_stall(1, 7), "finished  60600");
  EXPECT_EQ(after_stall(2, 8), "cut server 0");
}

TEST_F(HostBoard, AKeyThatALinkMovedToCannotMoveOn) {
  begin(counting_rules());
  const auto link_of = [](std::uint8_t number) { return InvitationSecret{number}; };
  Player& player = board().player(1);
  player.key = link_key(link_of(1));
  play(1, "Sample");
  const auto move_on = [&](std::uint8_t from) {
    return board().host().claim(
        write_claim(link_of(from), key_of(100).public_key(), link_key(link_of(from + 1))),
        board().now());
  };
  EXPECT_THAT(move_on(1), HasSubstr("claimed"));
  EXPECT_THAT(move_on(2), HasSubstr("invitation-used"));
}

TEST_F(HostBoard, ALinkCannotMoveToAStrangersKey) {
  begin(counting_rules());
  const InvitationSecret secret{1};
  const SecretKey link = link_key(secret);
  board().player(1).key = link_key(secret);
  play(1, "Rude");
  const PublicKey referee = key_of(100).public_key();
  const PublicKey stranger = key_of(2).public_key();
  const std::string signature = to_base64(sign(link, "claim-link",
                                               Hasher("claim-link")
                                                   .add(referee.bytes)
                                                   .add(link.public_key().bytes)
                                                   .add(stranger.bytes)
                                                   .digest()));
  auto claim = nlohmann::json::parse(write_claim(secret, referee, key_of(2)));
  ASSERT_EQ(claim["link_signature"], signature);
  const std::string genuine = claim.dump();
  claim["signature"] = claim["key_signature"] = signature;
  EXPECT_THAT(board().host().claim(claim.dump(), board().now()), HasSubstr("refused"));
  EXPECT_THAT(board().host().claim(genuine, board().now()), HasSubstr("claimed"));
}

TEST_F(HostBoard, ACrashOrAWeeksEndCutsARunAndItKeepsItsScore) {
  begin(ticking_rules(600));
  const auto three_seconds_of = [&](Player& player) {
    for (int second = 0; second < 3; ++second) {
      board().wait(1s);
      board().send(player, second_of(player));
    }
  };
  Player& first = begin_run(1);
  three_seconds_of(first);
  board().crash(10min);
  board().join(first);
  EXPECT_EQ(outcome_of(first), "cut server 3030");

  board().wait(std::chrono::seconds(closes() - board().now().utc - 3));
  Player& second = begin_run(2);
  three_seconds_of(second);
  board().wait(1s);
  EXPECT_EQ(outcome_of(second), "cut closed 3030");
  EXPECT_EQ(audited().events[0].audit.verdict, Verdict::kValid);
}

TEST_F(HostBoard, EvenTheRefereeCannotSignTicksThatMissItsClock) {
  begin(ticking_rules(100));
  Player& player = begin_run(1);
  run_at(player, 1000ms);
  const auto reason_at = [&](std::uint64_t elapsed_ms) {
    Record record = player.seat.final_record();
    record.ending->elapsed_ms = elapsed_ms;
    seal(record, key_of(100));
    return verify(record, script_games().games(), {.referee = key_of(100).public_key()}).reason;
  };
  EXPECT_EQ(
      cat(reason_at(9999), ' ', reason_at(10'000), ' ', reason_at(17'000), ' ', reason_at(17'001)),
      "off-pace ok ok off-pace");
}

}  // namespace
}  // namespace playproof::test
