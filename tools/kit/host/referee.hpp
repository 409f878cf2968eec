// One event's connections and games. What happened and the time come in as arguments. It stores
// at once, and whoever owns it sends nothing before that is committed, so a crash never takes back
// what a player has seen.
#pragma once

#include <chrono>
#include <deque>
#include <set>

#include "libverify/record/pace.hpp"
#include "tools/kit/host/door.hpp"
#include "tools/kit/host/ledger.hpp"
#include "tools/kit/host/limits.hpp"
#include "tools/kit/host/refereed_game.hpp"

namespace playproof {

using ConnectionId = std::uint64_t;  // From 1, and never used again.
using SharedLine = std::shared_ptr<const std::string>;

struct Moment {
  std::chrono::milliseconds steady{};  // For deadlines: it stands while the process is stopped.
  std::int64_t utc = 0;                // The wall clock, in seconds since 1970.
  std::chrono::milliseconds uptime{};  // It neither stands nor jumps.
};

struct Send {
  ConnectionId to;
  SharedLine line;  // Null to hang up, once what was sent has gone out.
};

class Referee {
 public:
  struct Recovery {
    std::size_t waiting = 0;
    std::size_t voided = 0;  // Since the store cannot say what was dealt or played.
  };

  // For the ledger's open event. All that it is given must outlive it. Only an open season has a
  // door.
  Referee(Ledger& ledger, Disk& disk, const SecretKey& key, const RefereeLimits& limits,
          std::vector<Send>& outbox, Door* door);
  // Call this first, for a new event too.
  Recovery recover(Moment now);

  void connected(ConnectionId id, const std::string& address, Moment now);
  void received(ConnectionId id, std::string_view line, Moment now);
  void received_too_much(ConnectionId id, Moment now);
  void lost(ConnectionId id, Moment now);
  void check_deadlines(Moment now);

  // Sends everyone away. The open games wait for them, in this run or the next.
  void pause(Moment now);
  // The referee could hear nobody for long, so the open games wait as after a pause. What players
  // sent meanwhile must come in at this same moment, since it does not show that they are back.
  void woke(Moment now);
  // Of the games' rules, since this was last called.
  std::vector<Message> take_failures() { return std::exchange(failures_, {}); }

  // Ends every timed run that is under way, at its last tick in time.
  void cut_runs(const std::string& cause, Moment now);
  // Signs the change, having ended the open game that it leaves no room for.
  void amend(const Change& change, Moment now);
  // For a member whose removal this log's version cannot hold.
  void bar(const KeyBytes& member);
  // Ends the open games so, and signs the closing line.
  void close(Ending::Kind kind, const std::string& cause, bool ends_season, Moment now);
  // Of that key's open game, or 0.
  std::uint64_t open_slot(const KeyBytes& player) const;
  std::size_t open_games() const { return games_.size(); }

 private:
  using Time = std::chrono::milliseconds;
  // In the order of the messages that are due in them.
  enum class Stage : std::uint8_t { kGreeted, kOffered, kStarted, kPlaying };

  struct Connection {
    std::string address;
    Time since;
    wire::Challenge challenge{};
    Stage stage = Stage::kGreeted;
    std::optional<PublicKey> player;
    wire::Challenge client{};
    wire::Offer offer;
    SlotSecret secret{};  // Of the offer. It is stored only once its game starts.
    std::size_t moves_sent = 0;
  };
  // A timed run that is under way. It goes by the clock that never stands, since its record claims
  // that.
  struct Pacing {
    Time began;
    Time stalled;  // How long the server had stood still in all, when it last took ticks.
  };
  struct OpenGame {
    RefereedGame game;
    Time move_due;
    Time left_at;        // Counts while the player has no connection.
    bool waits = false;  // For its player, after a pause, a stop or a crash; no clock runs.
    std::optional<wire::Challenge> client;  // The last to have it, since the server started.
    std::string address;                    // Likewise.
    std::optional<Pacing> pacing;
  };

  bool make_room(const std::string& address);
  void handle(ConnectionId id, const wire::Join& join);
  void handle(ConnectionId id, const wire::Accept& accept);
  void handle(ConnectionId id, const wire::Ready& ready);
  void handle(ConnectionId id, const wire::Play& play);
  std::optional<Objection> objection_to_game(const Connection& connection, const std::string& name);
  const Entrant* entrant_of(const KeyBytes& player) const;
  std::optional<Objection> objection_to(const PublicKey& player) const;
  void offer_game(ConnectionId id, const wire::Join& join);
  bool within_rate(const std::string& address);
  void send(ConnectionId id, const wire::FromReferee& message);
  void refuse(ConnectionId id, const char* reason, const Message& message);
  void hang_up(ConnectionId id);
  void forget(ConnectionId id);
  void start_clock(OpenGame& open);
  void send_start(ConnectionId id, OpenGame& open);
  void send_turn(ConnectionId id);
  void end_overdue_games();
  Time next_move_due() const;

  // These are in referee_runs.cpp.
  void begin_run(ConnectionId id, OpenGame& open);
  void handle(ConnectionId id, const wire::Ticks& ticks);
  Timing timing_of_run(const OpenGame& open, std::size_t more_ticks) const;
  const char* cause_of_delay(const OpenGame& open) const;
  void cut_overdue_runs();

  // These are in referee_records.cpp.
  void sign_change(const Change& change);
  void bring_in(const Entrant& member);
  SlotSecret secret_for(std::uint64_t slot) const;
  bool take_up(const Record& start, const std::string& kept);
  OpenGame& open_game(Record start, const SlotSecret& secret);
  void void_slot(std::uint64_t slot);
  void give_up_game(ConnectionId id, const Message& why);
  // Returns how many bytes that took.
  std::size_t keep(const RefereedGame& game);
  void end_game(KeyBytes player, Ending::Kind kind, const std::string& cause);
  void log(Record& record, std::vector<std::size_t> winners, const std::string& address);

  Ledger* ledger_;
  Disk* disk_;
  const Event* event_;
  const SecretKey* key_;
  RefereeLimits limits_;
  std::vector<Send>* outbox_;
  Door* door_;
  std::vector<Message> failures_;
  Moment now_;
  std::optional<Time> woke_at_;
  SharedLine manifest_line_;

  std::map<ConnectionId, Connection> connections_;
  // A key has one connection and one game at a time, which is what makes its attempts add up.
  std::map<KeyBytes, ConnectionId> online_;
  std::map<KeyBytes, OpenGame> games_;
  std::set<KeyBytes> barred_;
  std::set<std::uint64_t> free_slots_;
  std::uint64_t highest_slot_ = 0;
  std::map<std::string, std::deque<Time>> recent_offers_;
};

}  // namespace playproof
