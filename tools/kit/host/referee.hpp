// The referee's decisions. What happened and the time come in as arguments, and what to send and
// to store goes out as orders, so it needs no socket, disk or clock.
#pragma once

#include <chrono>
#include <deque>
#include <functional>
#include <set>

#include "tools/kit/host/event_log.hpp"
#include "tools/kit/host/limits.hpp"
#include "tools/kit/host/refereed_game.hpp"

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
  // The log's lines must be on disk before the journal's are written.
  struct Write {
    std::string log;
    std::string journal;
    bool replaces_journal = false;
    // For the journal ahead of the log, and without a sync, so that a kill between the two writes
    // leaves no start line that the journal lacks.
    std::string foreword;

    // Makes this one write do the work of both.
    void append(const Write& next) {
      log += next.log;
      foreword += next.foreword;
      journal = next.replaces_journal ? next.journal : std::move(journal) + next.journal;
      replaces_journal = replaces_journal || next.replaces_journal;
    }
  };
  std::vector<Send> sends;
  // To carry out in this order. Report each with stored() once it is on disk.
  std::vector<Write> writes;
};

class Referee {
 public:
  // How many ended games a player who missed the end can still fetch.
  static constexpr std::size_t kMostRemembered = 10'000;

  // What earlier runs left on disk.
  struct Past {
    std::vector<Record> open;   // The start lines of the games that have no end.
    std::vector<Record> ended;  // The latest, in the log's order.
    journal::Contents journal;
  };
  struct Recovery {
    std::size_t waiting = 0;
    std::size_t voided = 0;  // Since the journal cannot say what was played.
  };

  Referee(EventLog& log, const RefereeLimits& limits);
  // Call this first, for a new event too. Throws Mistake if the log is behind its journal.
  Recovery recover(Past past, Moment now);

  void connected(ConnectionId id, const std::string& address, Moment now);
  void received(ConnectionId id, std::string_view line, Moment now);
  void received_too_much(ConnectionId id, Moment now);
  void lost(ConnectionId id, Moment now);
  // The oldest write that was not yet reported is on disk.
  void stored(Moment now);
  void check_deadlines(Moment now);

  // Sends everyone away. The open games wait for them, in this run or the next.
  void pause(Moment now);
  // The referee could hear nobody for long, so the open games wait as after a pause. What players
  // sent meanwhile must come in at this same moment, since it does not show that they are back.
  void woke(Moment now);
  // Before the log is closed. Gives every open game's attempt back.
  void void_open_games(Moment now);

  // In a season: adds a member, or ends the open game of their old key and retires that. The log's
  // members must have no objection.
  void admit(const std::string& name, const KeyBytes& key, Moment now);
  // Whether a season's event has passed its closing time. Every game has then been ended.
  bool is_over() const { return over_; }

  RefereeOrders take_orders() { return std::exchange(orders_, {}); }
  bool waits_for_disk() const { return !after_writes_.empty(); }

 private:
  static constexpr std::size_t kJournalSlack = std::size_t{1} << 20;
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
    std::vector<wire::Play> early_moves;  // Sent before the answer to the one before.
  };
  struct OpenGame {
    RefereedGame game;
    Time move_due;
    Time left_at;          // Counts while the player has no connection.
    bool on_disk = false;  // Until its start or latest move is, the player learns nothing more.
    bool waits = false;    // For its player, after a pause, a stop or a crash; no clock runs.
    bool ending = false;
  };

  void set_time(Moment now);
  bool make_room(const std::string& address);
  void handle(ConnectionId id, const wire::Join& join);
  void handle(ConnectionId id, const wire::Accept& accept);
  void handle(ConnectionId id, const wire::Ready& ready);
  void handle(ConnectionId id, const wire::Play& play);
  const Entrant* entrant_of(const KeyBytes& player) const;
  void offer_game(ConnectionId id, const wire::Join& join);
  bool within_rate(const std::string& address);
  void send(ConnectionId id, const wire::FromReferee& message);
  void refuse(ConnectionId id, const char* reason, const Message& message);
  void hang_up(ConnectionId id);
  void forget(ConnectionId id);
  OpenGame& open_game(Record start);
  void go_on_from_disk(const KeyBytes& player);
  void start_clock(OpenGame& open);
  void send_start(const KeyBytes& player);
  void send_turn(ConnectionId id);
  void send_end(ConnectionId id, const Record& record);
  void end_game(const KeyBytes& player, Ending::Kind kind, const std::string& cause);
  void end_overdue_games();
  Time next_move_due() const;

  void remember(Record ended);
  void log(const Record& record, std::vector<std::size_t> winners, const std::string& first_moves,
           std::function<void()> then);
  void store(RefereeOrders::Write write, std::function<void()> then);
  void rewrite_journal();

  EventLog* log_;
  const Event* event_;
  const SecretKey* key_;
  RefereeLimits limits_;
  Moment now_;
  std::optional<Time> woke_at_;
  bool over_ = false;
  RefereeOrders orders_;
  std::deque<std::function<void()>> after_writes_;
  std::size_t journal_bytes_ = 0;
  std::size_t journal_limit_ = kJournalSlack;
  SharedLine manifest_line_;

  std::map<ConnectionId, Connection> connections_;
  // A key has one connection and one game at a time, which is what makes its attempts add up.
  std::map<KeyBytes, ConnectionId> online_;
  std::map<KeyBytes, OpenGame> games_;
  std::map<std::uint64_t, Record> recently_ended_;  // By slot, for a player who missed the end.
  std::deque<std::uint64_t> order_of_ending_;
  std::set<std::uint64_t> free_slots_;
  std::uint64_t highest_slot_ = 0;
  std::map<std::string, std::deque<Time>> recent_offers_;
};

}  // namespace playproof
