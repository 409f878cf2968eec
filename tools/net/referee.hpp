// The referee's decisions, apart from sockets and threads.
#pragma once

#include <chrono>
#include <deque>
#include <functional>
#include <set>

#include "tools/event/log_writer.hpp"
#include "tools/net/limits.hpp"
#include "tools/net/refereed_game.hpp"

namespace playproof {

using ConnectionId = std::uint64_t;  // From 1, and never used again.
using SharedLine = std::shared_ptr<const std::string>;

// None of these calls back before it returns.
class RefereeHost {
 public:
  virtual ~RefereeHost() = default;
  virtual void send(ConnectionId connection, SharedLine line) = 0;
  // Once what was sent has gone out.
  virtual void hang_up(ConnectionId connection) = 0;
  // Appends to the log, and calls `then` once the line is on disk.
  virtual void persist(std::string line, std::function<void()> then) = 0;
};

class Referee {
 public:
  Referee(LogWriter& log, const SecretKey& key, const RefereeLimits& limits, RefereeHost& host);

  void connected(ConnectionId id, const std::string& address);
  void received(ConnectionId id, std::string_view line);
  void refuse(ConnectionId id, const std::string& reason, const std::string& message);
  void lost(ConnectionId id);
  void check_deadlines();

  // Takes over a game that the log leaves open.
  void adopt(Record start);
  // Gives every open game's attempt back, and sends everyone away.
  void void_everything(const std::string& cause);

 private:
  using Clock = std::chrono::steady_clock;
  enum class Stage : std::uint8_t { kGreeted, kOffered, kWaitingForDisk, kStarted, kPlaying };

  struct Connection {
    std::string address;
    Clock::time_point since;
    wire::Challenge challenge{};
    Stage stage = Stage::kGreeted;
    std::optional<PublicKey> player;
    wire::Offer offer;
    std::size_t moves_sent = 0;
  };
  struct OpenGame {
    RefereedGame game;
    Clock::time_point move_due;
    Clock::time_point left_at;  // Counts while the player has no connection.
    bool on_disk = false;
    bool ending = false;
  };

  bool make_room(const std::string& address);
  void handle(ConnectionId id, const wire::Join& join);
  void handle(ConnectionId id, const wire::Accept& accept);
  void handle(ConnectionId id, const wire::Ready& ready);
  void handle(ConnectionId id, const wire::Play& play);
  void offer_game(ConnectionId id, const wire::Join& join);
  bool within_rate(const std::string& address);
  void send(ConnectionId id, const wire::FromReferee& message);
  void send_start(const KeyBytes& player);
  void send_turn(ConnectionId id);
  void send_end(ConnectionId id, const Record& record);
  void end_game(const KeyBytes& player, Ending::Kind kind, const std::string& cause);
  void log(const Record& record, std::vector<std::size_t> winners, std::function<void()> then);
  Clock::time_point next_move_due() const;

  LogWriter* log_;
  const Event* event_;
  const SecretKey* key_;
  RefereeLimits limits_;
  RefereeHost* host_;
  SharedLine manifest_line_;

  std::map<ConnectionId, Connection> connections_;
  // A key has one connection and one game at a time, which is what makes its attempts add up.
  std::map<KeyBytes, ConnectionId> online_;
  std::map<KeyBytes, OpenGame> games_;
  std::map<std::uint64_t, Record> recently_ended_;  // By slot, for a player who missed the end.
  std::set<std::uint64_t> free_slots_;
  std::uint64_t highest_slot_ = 0;
  std::map<std::string, std::deque<Clock::time_point>> recent_offers_;
};

}  // namespace playproof
