// The referee's decisions. What happened and the time come in as arguments, and what to send and
// to store goes out as orders, so it needs no socket, disk or clock.
#pragma once

#include <chrono>
#include <deque>
#include <functional>
#include <set>

#include "tools/kit/event/event_log.hpp"
#include "tools/kit/event/limits.hpp"
#include "tools/kit/event/refereed_game.hpp"

namespace playproof {

using ConnectionId = std::uint64_t;  // From 1, and never used again.
using SharedLine = std::shared_ptr<const std::string>;

struct Moment {
  std::chrono::milliseconds steady{};  // For deadlines: it never goes back.
  std::int64_t utc = 0;                // For records: seconds since 1970.
};

struct RefereeOrders {
  struct Send {
    ConnectionId to;
    SharedLine line;  // Null to hang up, once what was sent has gone out.
  };
  std::vector<Send> sends;
  // To append to the log in this order. Report each with stored() once it is on disk.
  std::vector<std::string> writes;
};

class Referee {
 public:
  Referee(EventLog& log, const RefereeLimits& limits);

  void connected(ConnectionId id, const std::string& address, Moment now);
  void received(ConnectionId id, std::string_view line, Moment now);
  void received_too_much(ConnectionId id, Moment now);
  void lost(ConnectionId id, Moment now);
  // The oldest write that was not yet reported is on disk.
  void stored(Moment now);
  void check_deadlines(Moment now);

  // Takes over a game that the log leaves open.
  void adopt(Record start, Moment now);
  // Gives every open game's attempt back, and sends everyone away.
  void void_everything(const std::string& cause, Moment now);

  RefereeOrders take_orders() { return std::exchange(orders_, {}); }
  bool waits_for_disk() const { return !after_writes_.empty(); }

 private:
  using Time = std::chrono::milliseconds;
  enum class Stage : std::uint8_t { kGreeted, kOffered, kWaitingForDisk, kStarted, kPlaying };

  struct Connection {
    std::string address;
    Time since;
    wire::Challenge challenge{};
    Stage stage = Stage::kGreeted;
    std::optional<PublicKey> player;
    wire::Offer offer;
    std::size_t moves_sent = 0;
  };
  struct OpenGame {
    RefereedGame game;
    Time move_due;
    Time left_at;  // Counts while the player has no connection.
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
  void refuse(ConnectionId id, const char* reason, const Message& message);
  void hang_up(ConnectionId id);
  void forget(ConnectionId id);
  void send_start(const KeyBytes& player);
  void send_turn(ConnectionId id);
  void send_end(ConnectionId id, const Record& record);
  void end_game(const KeyBytes& player, Ending::Kind kind, const std::string& cause);
  void log(const Record& record, std::vector<std::size_t> winners, std::function<void()> then);
  Time next_move_due() const;

  EventLog* log_;
  const Event* event_;
  const SecretKey* key_;
  RefereeLimits limits_;
  Moment now_;
  RefereeOrders orders_;
  std::deque<std::function<void()>> after_writes_;
  SharedLine manifest_line_;

  std::map<ConnectionId, Connection> connections_;
  // A key has one connection and one game at a time, which is what makes its attempts add up.
  std::map<KeyBytes, ConnectionId> online_;
  std::map<KeyBytes, OpenGame> games_;
  std::map<std::uint64_t, Record> recently_ended_;  // By slot, for a player who missed the end.
  std::set<std::uint64_t> free_slots_;
  std::uint64_t highest_slot_ = 0;
  std::map<std::string, std::deque<Time>> recent_offers_;
};

}  // namespace playproof
