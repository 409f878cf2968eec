// The player's side of the protocol. It believes nothing that it can check.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "libverify/event/event.hpp"
#include "playproof/verify.hpp"
#include "tools/kit/host/timed_run.hpp"
#include "tools/kit/host/wire.hpp"

namespace playproof {

// The other side broke the protocol, or is not the referee that was named.
struct BadReferee : WithMessage<std::runtime_error> {
  using WithMessage::WithMessage;
};

// The referee sent `refused`, and hangs up.
struct TurnedAway : WithMessage<std::runtime_error> {
  explicit TurnedAway(const wire::Refused& refused);
  std::string reason;
};

// For a reader of any language. Nothing for a reason that this release does not know.
Message meaning_of_refusal(std::string_view reason, bool has_begun);

// Give it each line from the referee as it comes, and send the lines that it returns.
class RemoteSeat {
 public:
  // What is up to the caller after a line.
  enum class Next : std::uint8_t {
    kListen,
    kJoin,       // The event is known, and nothing is sent yet: look at it, and send join().
    kSaveStart,  // Put start() on disk, and then send ready().
    kMove,       // Send move().
    kRun,        // The clock has started: call tick(), and send what it gives, until the end comes.
    kConclude,   // The game has ended: see final_record().
  };
  struct Step {
    Next next = Next::kListen;
    std::string reply;  // To send at once, unless empty.
  };

  // An empty name is that of a member, who needs none.
  RemoteSeat(const Registry& games, const SecretKey& key, std::string name,
             const PublicKey& referee);

  // Makes join() go back to this game only.
  void resume(Record start) { start_ = std::move(start); }
  // A new connection begins. The game, if there is one, goes on over it.
  void reconnected() { stage_ = Stage::kManifest; }
  // Throws BadReferee or TurnedAway.
  Step receive(std::string_view line);

  // Begins an attempt, or goes back to the open one.
  std::string join();
  std::string ready() const;
  std::string move(Move chosen);
  // In a timed run. The first mostly gives nothing to send; the second gives all that is unsent.
  std::string tick(Move input);
  std::string flush(bool stops);

  const Event& event() const { return *event_; }
  const wire::Hello& hello() const { return hello_; }
  const std::optional<Record>& start() const { return start_; }
  // From the moment that it has accepted an offer, an attempt may be open.
  bool has_game() const { return start_ || offered_; }
  TimedRun* run() const { return run_.get(); }
  const std::vector<Played>& history() const { return history_; }
  // Of the latest turn.
  const Table& table() const { return shown_.back().table; }
  const View& view() const { return *view_; }
  // Whether the latest turn shows that another client of this key moved first.
  bool was_overtaken() const { return was_overtaken_; }
  const Record& final_record() const { return *final_record_; }

  // Plays the game again from the opened secret. Says how the record differs from what was shown
  // and signed, or nothing.
  Message discrepancy(const Report& ended) const;

 private:
  // Named for the message that is due.
  enum class Stage : std::uint8_t {
    kManifest,
    kHello,
    kOfferOrStart,
    kStart,
    kFirstTurn,
    kTurn,
    kRun
  };
  struct Shown {
    std::size_t after_moves;
    Table table;
    std::vector<Move> legal;
  };

  void take_manifest(std::string_view line);
  Step take(const wire::Hello& hello);
  Step take(const wire::Offer& offer);
  Step take(const wire::Start& start);
  Step take(const wire::Turn& turn);
  Step take(const wire::Run& run);
  Step take(const wire::Taken& taken);
  Step take(const wire::End& end);
  [[noreturn]] static Step take(const wire::Refused& refused);
  static Step take(const wire::Unknown& /*unknown*/) { return {}; }
  void follow(const wire::Turn& turn);
  Record record_of(std::span<const Played> moves) const;

  const Registry* games_;
  const SecretKey* key_;
  std::string name_;
  PublicKey referee_;

  Stage stage_ = Stage::kManifest;
  std::optional<Event> event_;
  wire::Hello hello_;
  wire::Challenge own_challenge_{};
  std::optional<wire::Challenge> client_;  // From the first join on.
  std::optional<Header> offered_;
  std::optional<Record> start_;
  std::vector<Played> history_;
  std::vector<Shown> shown_;
  std::unique_ptr<View> view_;
  std::unique_ptr<TimedRun> run_;
  std::size_t ticks_taken_ = 0;
  // A move that was sent and not confirmed. It is sent again, and no other in its place.
  std::optional<Move> unconfirmed_;
  bool was_overtaken_ = false;
  std::optional<Record> final_record_;
};

}  // namespace playproof
