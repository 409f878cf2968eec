// A host and its remote players, wired together in memory on clocks that the test moves. Lines
// arrive at once, and are committed at once unless the disk is held up.
#pragma once

#include "tests/support/logs.hpp"
#include "tests/support/memory_disk.hpp"
#include "tools/kit/host/event_host.hpp"
#include "tools/kit/host/remote_seat.hpp"
#include "tools/kit/host/season_host.hpp"

namespace playproof::test {

class MemoryHost {
 public:
  struct Player {
    Player(std::uint64_t key_number, const Registry& known);
    Player(const Player&) = delete;  // The seat points at the key.
    Player& operator=(const Player&) = delete;
    // So that the next join begins a game, or finds the open one.
    void forget_game();

    const Registry* games;
    std::string name = "Sample";  // From the next forget_game() on.
    std::string address = "127.0.0.1";
    SecretKey key;
    RemoteSeat seat;
    ConnectionId connection = 0;  // 0 while it has none.
    RemoteSeat::Next next = RemoteSeat::Next::kListen;
    std::string refusal;  // The reason of the latest one.
    Lines heard;
  };

  MemoryHost(const MemoryHost&) = delete;
  MemoryHost& operator=(const MemoryHost&) = delete;
  virtual ~MemoryHost() = default;

  // The one with key_of(key_number).
  Player& player(std::uint64_t key_number);
  // Takes the greeting, and says nothing.
  void connect(Player& player);
  // Connects, and goes on to a turn of a new game or of the open one, if the referee allows it.
  void join(Player& player);
  void send(Player& player, std::string_view line);
  // Makes the first legal move.
  void move(Player& player);
  // Plays a whole new game.
  void play(Player& player);
  void disconnect(Player& player);

  // Moves both clocks, which start at kNoon, and then lets the host tick.
  void wait(std::chrono::milliseconds time);
  // The same for the wall clock alone.
  void jump(std::chrono::seconds time);
  // As a server that does nothing for that long, and has yet to tick.
  void stall(std::chrono::milliseconds time) { stalled_ += time; }
  Moment now() const;
  void pause();
  void wake() { host().woke(now()); }

  // From now on nothing is committed, until release_disk() or a crash.
  void hold_disk() { disk_is_held_ = true; }
  void release_disk();
  // As one of the moderator's commands.
  void moderate(const std::function<void(Book&)>& command);
  // Loses every connection and all that is not committed, and starts again after `away`.
  void crash(std::chrono::seconds away = {});

  Lines log(std::uint64_t event = 1) const { return lines_of(disk.logs.at(event)); }

  MemoryDisk disk;
  std::string news;  // All that the host has told and warned of.

 protected:
  explicit MemoryHost(const Registry& games = builtin_games()) : games_(&games) {}
  virtual void start() = 0;
  virtual Host& host() = 0;
  Host::Setting setting();
  void commit();

 private:
  void deliver(const Send& order);

  const Registry* games_;
  SecretKey key_ = key_of(100);
  bool disk_is_held_ = false;
  std::chrono::milliseconds elapsed_{};
  std::chrono::milliseconds stalled_{};
  std::chrono::seconds jumped_{};
  ConnectionId last_connection_ = 0;
  std::map<std::uint64_t, Player> players_;
};

class MemoryReferee final : public MemoryHost {
 public:
  explicit MemoryReferee(Manifest manifest, const RefereeLimits& limits = {});
  void close();

 private:
  void start() override;
  Host& host() override { return *host_; }

  Manifest wanted_;
  RefereeLimits limits_;
  std::optional<EventHost> host_;
};

class MemorySeason final : public MemoryHost {
 public:
  static constexpr std::chrono::seconds kWeek = std::chrono::hours(7 * 24);

  // Weeks of Calc from kNoon on, each with two attempts, and opening as the last closes. Its
  // members are "Sample 1" to "Sample 3", with those keys.
  explicit MemorySeason(std::size_t weeks);

  SeasonHost& host() override { return *host_; }
  // Hands over `plan` and `roster`, as after an edit of their files.
  void take_files();
  void close_event();
  // "claimed", or the reason of the refusal.
  std::string claim(const InvitationSecret& secret, const SecretKey& key);
  // Of each event, as in "closed open coming".
  std::string phases();

  SeasonPlan plan;
  RosterFile roster;

 private:
  void start() override;

  std::optional<SeasonHost> host_;
};

class MemoryBoard final : public MemoryHost {
 public:
  MemoryBoard(const Rules& first, const Registry& games);
  SeasonHost& host() override { return *host_; }

  const Rules* rules;  // From the next start on.

 private:
  void start() override;

  std::optional<SeasonHost> host_;
};

}  // namespace playproof::test
