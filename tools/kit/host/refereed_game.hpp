#pragma once

#include "playproof/match.hpp"
#include "tools/kit/host/journal.hpp"
#include "tools/kit/host/wire.hpp"

namespace playproof {

// Why the referee will not take what a player sent.
struct Objection {
  const char* reason;  // The wire's word for it.
  Message message;
};

// One game as the referee holds it: the cards, and the player's word for each of their moves.
class RefereedGame {
 public:
  // `start` is the start line, which both have signed.
  RefereedGame(const Rules& rules, Record start, const SlotSecret& secret);

  const Record& start() const { return start_; }
  bool over() const { return match_.game().over(); }
  std::vector<std::size_t> winners() const { return match_.winners(); }

  // Makes the move and the bots' after it, or changes nothing and says why.
  std::optional<Objection> play(const wire::Play& play);
  // All of the player's moves so far.
  journal::SignedMoves signed_moves() const;
  // Makes them again from the start. If they are not legal and signed, the game is spoilt.
  [[nodiscard]] bool restore(const journal::SignedMoves& made);
  // What the player may see now, and the moves from number `from` on.
  wire::Turn turn(std::size_t from);
  std::size_t moves() const { return played_.size(); }
  // Ready for the referee's seal. The kind and the cause are for a game that is not over.
  Record record(Ending::Kind kind, const std::string& cause, std::int64_t time) const;

 private:
  void play_bots();

  Record start_;
  Match match_;
  std::vector<Played> played_;
  MoveSignature signature_;
};

// Of a game on a committed deal.
std::uint64_t slot_of(const Record& record);
// The positions of the player's own moves, which their signature covers.
std::vector<std::size_t> own_moves(std::span<const Played> played);

}  // namespace playproof
