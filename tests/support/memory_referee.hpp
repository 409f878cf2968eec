// The kit's referee and its remote players, wired together in memory on a clock that the test
// moves. Lines arrive at once, and reach the disk at once unless it is held up.
#pragma once

#include "tests/support/logs.hpp"
#include "tools/kit/host/referee.hpp"
#include "tools/kit/host/remote_seat.hpp"

namespace playproof::test {

class MemoryReferee {
 public:
  struct Player {
    Player(const Registry& games, std::uint64_t key_number, const PublicKey& referee);
    Player(const Player&) = delete;  // The seat points at the key.
    Player& operator=(const Player&) = delete;

    SecretKey key;
    RemoteSeat seat;
    ConnectionId connection = 0;  // 0 while it has none.
    RemoteSeat::Next next = RemoteSeat::Next::kListen;
    std::string refusal;  // The reason of the latest one.
    Lines heard;
  };

  // The clock starts at kNoon.
  explicit MemoryReferee(Manifest manifest, const RefereeLimits& limits = {},
                         const Registry& games = builtin_games());
  MemoryReferee(const MemoryReferee&) = delete;
  MemoryReferee& operator=(const MemoryReferee&) = delete;

  // The one with key_of(key_number).
  Player& player(std::uint64_t key_number);
  // Takes the greeting, and says nothing.
  void connect(Player& player);
  // Connects, and goes on to a turn of a new game or of the open one, if the referee allows it.
  void join(Player& player);
  void send(Player& player, std::string_view line);
  // Makes the first legal move.
  void move(Player& player);
  void disconnect(Player& player);

  // Moves the clock, and then has the referee check its deadlines.
  void wait(std::chrono::milliseconds time);
  void pause();
  void wake() { referee_->woke(now()); }
  void close();

  // From now on no write reaches the disk, until release_disk() or a crash.
  void hold_disk() { disk_is_held_ = true; }
  void release_disk();
  // Loses every connection and every write that is not on disk, and starts again from the files.
  playproof::Referee::Recovery crash();

  Lines& log() { return lines_; }
  const Lines& log() const { return lines_; }
  std::optional<std::string>& journal() { return journal_; }

 private:
  Moment now() const;
  void carry_out_orders();
  void deliver(const RefereeOrders::Send& order);

  const Registry* games_;
  SecretKey key_ = key_of(100);
  Manifest wanted_;
  RefereeLimits limits_;
  std::optional<EventLog> log_;
  std::optional<playproof::Referee> referee_;
  bool disk_is_held_ = false;
  std::deque<RefereeOrders::Write> unsynced_;
  std::optional<std::string> journal_;
  std::chrono::milliseconds elapsed_{};
  ConnectionId last_connection_ = 0;
  std::map<std::uint64_t, Player> players_;
  Lines lines_;
};

}  // namespace playproof::test
