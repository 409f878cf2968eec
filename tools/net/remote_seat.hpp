// The player's side of the protocol. It believes nothing that it can check.
#pragma once

#include "libverify/event/event.hpp"
#include "playproof/verify.hpp"
#include "tools/net/line_socket.hpp"
#include "tools/net/messages.hpp"
#include "tools/system/failure.hpp"

namespace playproof {

// The other side broke the protocol, or is not the referee that was named.
struct BadReferee : std::runtime_error {
  using runtime_error::runtime_error;
};

// Members throw BadReferee, ConnectionLost, or Failure for a refusal.
class RemoteSeat {
 public:
  RemoteSeat(const SecretKey& key, std::string name, const PublicKey& referee);

  // Reads the manifest and the challenge, and checks the referee's key. Nothing is sent yet.
  void greet(LineSocket& socket);
  // Begins an attempt, or goes back to the open one. Returns the game's record if it has ended.
  std::optional<Record> join(LineSocket& socket);
  // Makes join() go back to this game only.
  void resume(Record start) { start_ = std::move(start); }
  // Call once the start line is on disk.
  void send_ready(LineSocket& socket) const;
  // Returns the game's record, or nothing if it is the player's turn.
  std::optional<Record> await_turn(LineSocket& socket);
  void send_move(LineSocket& socket, Move move);

  const Event& event() const { return *event_; }
  std::uint64_t grace_seconds() const { return hello_.grace_seconds; }
  const std::optional<Record>& start() const { return start_; }
  // From the moment that it has accepted an offer, an attempt may be open.
  bool has_game() const { return start_ || offered_; }
  const std::vector<Played>& history() const { return history_; }
  const Table& table() const { return shown_.back().second; }
  // A move that was sent and not confirmed. It must be sent again, and no other in its place.
  std::optional<Move> unconfirmed() const { return unconfirmed_; }

  // Plays the game again from the opened secret. Says how the record differs from what was shown
  // and signed, or nothing.
  std::string discrepancy(const Report& ended) const;

 private:
  wire::FromReferee receive(LineSocket& socket) const;
  void accept(LineSocket& socket, const wire::Offer& offer, const wire::Challenge& challenge);
  void take_start(const Record& start);
  void take_turn(wire::Turn turn);
  Record record_of(std::span<const Played> moves) const;

  const SecretKey* key_;
  std::string name_;
  PublicKey referee_;
  std::optional<Event> event_;
  wire::Hello hello_;
  std::optional<Header> offered_;
  std::optional<Record> start_;
  std::vector<Played> history_;
  bool has_turn_on_connection_ = false;  // The first one lists the moves from the start.
  std::vector<std::pair<std::size_t, Table>> shown_;  // After how many moves.
  std::optional<Move> unconfirmed_;
};

}  // namespace playproof
