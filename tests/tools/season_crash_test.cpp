// A season that is killed a hundred times, while members join, play and replace their keys.
#include <csignal>
#include <nlohmann/json.hpp>
#include <random>
#include <thread>

#include "common/text.hpp"
#include "tests/support/season_process.hpp"
#include "tools/kit/host/refereed_game.hpp"

namespace playproof::test {
namespace {

using std::chrono::microseconds;
using std::chrono::seconds;
using WallClock = std::chrono::system_clock;

constexpr int kKills = 100;
constexpr int kAttempts = 3;
constexpr int kLead = 3;  // Seconds for the first start, which would hold an event that is past.

class SeasonCrash : public SeasonProcess {
 protected:
  // What a member has been told, and so must never be taken back.
  struct Witness {
    std::string name;
    std::uint64_t key_number = 0;
    std::optional<InvitationSecret> unanswered;
    std::unique_ptr<Member> playing;
  };
  struct Seen {
    Header header;
    std::vector<Played> moves;
    std::optional<Record> end;
  };

  enum class Phase : std::uint8_t { kStart, kPlay, kChange };

  // The usual wait is too coarse to reach a server's first moments.
  void await_serving() {
    for (int tries = 0; tries < 60'000 && !is_serving(); ++tries)
      std::this_thread::sleep_for(microseconds(500));
  }

  // Each event lasts a second, and the next opens as it closes.
  void plan_events(std::int64_t count) const {
    std::vector<Dates> events;
    events.reserve(static_cast<std::size_t>(count));
    for (std::int64_t second = 0; second < count; ++second)
      events.push_back({second == 0 ? -1 : second + kLead, second + kLead});
    write_season(events, kAttempts);
  }

  void invite_witness(Witness& witness, bool replaces) {
    witness.unanswered = invite(shell_word(witness.name) + (replaces ? " --replace" : ""));
    witness.key_number = ++last_key_;
    witness.playing.reset();
  }

  void note(const RemoteSeat& seat, bool has_ended) {
    if (!seat.start()) return;
    Seen& game = seen[{seat.event().manifest().season->position, slot_of(*seat.start())}];
    // A slot that was dealt twice would be an attempt given back.
    EXPECT_TRUE(game.header.seats.empty() || game.header == seat.start()->header);
    game.header = seat.start()->header;
    if (seat.history().size() > game.moves.size()) game.moves = seat.history();
    if (has_ended) game.end = seat.final_record();
  }

  // The seat itself throws BadReferee if a move that it was shown is taken back.
  void act(Witness& witness) {
    if (witness.unanswered) {
      ASSERT_EQ(claim(*witness.unanswered, witness.key_number), "claimed");
      witness.unanswered.reset();
      granted[key_of(witness.key_number).public_key().bytes] = witness.name;
    }
    if (!witness.playing) witness.playing = std::make_unique<Member>(witness.key_number);
    Member& member = *witness.playing;
    const std::string refusal = member.join(web);
    for (int moves = 0; refusal.empty() && moves < 4; ++moves) {
      note(member.seat, false);
      if (member.next == RemoteSeat::Next::kMove) member.move();
    }
    EXPECT_THAT(refusal,
                ::testing::AnyOf("", "no-event", "event-over", "no-attempts-left", "no-such-game"));
    const bool has_ended = refusal.empty() && member.next == RemoteSeat::Next::kConclude;
    note(member.seat, has_ended);
    if (has_ended || !refusal.empty()) witness.playing.reset();
  }

  // A kill in the start meets the missed events being opened and closed. One at the change of a
  // second meets the tick that closes an event and opens the next, and the first game after it.
  void play_until_killed(Phase phase, microseconds delay) {
    launch_server("--games-per-minute 100000");
    if (phase != Phase::kStart) await_serving();
    const auto present = WallClock::now();
    const auto moment =
        (phase == Phase::kChange ? std::chrono::ceil<seconds>(present) : present) + delay;
    std::atomic<bool> killed = false;
    std::thread killer([&, id = std::stoi(read("server.pid"))] {
      std::this_thread::sleep_until(moment);
      killed = true;
      ::kill(id, SIGKILL);
    });
    try {
      while (phase != Phase::kStart && !killed && !HasFailure())
        act(witnesses[turn_++ % witnesses.size()]);
    } catch (const std::exception& lost) {
      EXPECT_TRUE(killed) << lost.what();
    }
    killer.join();
    await_exit(137);
  }

  void expect_in_logs(std::int64_t events) {
    std::map<std::pair<std::uint64_t, std::uint64_t>, Record> ends;
    Members members;
    for (int position = 1; position <= events; ++position) {
      const Lines lines = lines_of(read("winter/" + log_name(position)));
      members = audit_of(lines).members;
      for (const std::string& line : lines) {
        const auto record = verify(line, builtin_games()).record;
        if (!record || !record->ending) continue;
        EXPECT_NE(record->ending->kind, Ending::Kind::kVoided) << line;
        ends[{position, slot_of(*record)}] = *record;
      }
    }
    for (const auto& [place, game] : seen) {
      const Record& logged = ends.at(place);
      EXPECT_EQ(logged.header, game.header);
      ASSERT_GE(logged.moves.size(), game.moves.size());
      for (std::size_t at = 0; at < game.moves.size(); ++at)
        EXPECT_EQ(logged.moves[at], game.moves[at].move);
      EXPECT_EQ(line_of(logged), line_of(game.end.value_or(logged)));
    }
    for (const auto& [key, name] : granted) EXPECT_TRUE(members.has_had(key)) << name;
  }

  std::vector<Witness> witnesses;
  std::map<std::pair<std::uint64_t, std::uint64_t>, Seen> seen;  // By event and slot.
  std::map<KeyBytes, std::string> granted;

 private:
  std::uint64_t last_key_ = 200;
  std::size_t turn_ = 0;
};

TEST_F(SeasonCrash, AHundredKillsLoseNoGameMemberOrAttemptAndGiveNoneBack) {
  plan_events(500);
  start_server();
  stop_server();
  std::mt19937 random(14);
  for (int kill = 0; kill < kKills && !HasFailure(); ++kill) {
    if (kill % 10 == 0)
      invite_witness(witnesses.emplace_back(Witness{cat("Sample ", kill)}), false);
    Witness& unlucky = witnesses[random() % witnesses.size()];
    if (kill % 7 == 6 && !unlucky.unanswered) invite_witness(unlucky, true);
    const Phase phase = kill % 5 == 0   ? Phase::kStart
                        : kill % 5 == 4 ? Phase::kChange
                                        : Phase::kPlay;
    play_until_killed(phase, microseconds(random() % 90'000));
  }
  const std::int64_t events = WallClock::to_time_t(WallClock::now()) - began + 5;
  plan_events(events);
  start_server();
  wait_for_news("The season has ended");

  const Ran audit = run("playproof audit winter/logs --season --json --referee ref.key.pub");
  EXPECT_EQ(audit.object()["verdict"], "valid") << audit.out;
  expect_in_logs(events);
  EXPECT_GT(seen.size(), 10U);
  EXPECT_GT(granted.size(), 5U);
}

}  // namespace
}  // namespace playproof::test
