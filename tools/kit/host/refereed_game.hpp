#pragma once

#include "playproof/match.hpp"
#include "tools/kit/host/wire.hpp"

namespace playproof {

// Why the referee will not take what a player sent.
struct Objection {
  const char* reason;  // The wire's word for it.
  Message message;
};

// When the referee last took ticks of a timed run.
struct RunTime {
  std::int64_t elapsed_ms = 0;
  std::int64_t utc = 0;
};

// What the store holds of an open game, besides its start line.
struct KeptGame {
  static constexpr std::string_view kFacts = "secret/game/";  // And then its slot.

  std::optional<SlotSecret> secret;  // An event with a master secret can do without.
  std::vector<Move> moves;           // The player's own.
  Signature signature{};             // Theirs, up to the last of those.
  std::optional<RunTime> run;        // From the moment at which a run's secret is revealed.

  std::string write(const Rules& rules) const;
  // Throws BadData.
  static KeptGame read(const Json& json, const Rules& rules);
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
  // These are for a timed run, which needs begin_run() first. Its ticks are taken all, or none.
  const SlotSecret& begin_run(std::int64_t utc);
  std::optional<Objection> play(const wire::Ticks& ticks, RunTime time);
  const std::optional<RunTime>& run() const { return run_; }
  // Whether the record has room for these too, in a line of a log.
  bool has_room_for(std::span<const Move> ticks) const;

  KeptGame kept() const;
  // Makes those moves again from the start. If they are not legal and signed, the game is spoilt.
  [[nodiscard]] bool restore(const KeptGame& made);
  // What the player may see now, and the moves from number `from` on.
  wire::Turn turn(std::size_t from);
  std::size_t moves() const { return match_.record().moves.size(); }
  // Ready for the referee's seal. The kind and the cause are for a game that is not over.
  Record record(Ending::Kind kind, const std::string& cause, std::int64_t time) const;

 private:
  void play_bots();
  bool play_ticks(std::span<const Move> ticks);

  Record start_;
  SlotSecret secret_;
  Match match_;
  std::vector<Played> played_;
  MoveSignature signature_;
  std::optional<RunTime> run_;
};

// Of a game on a committed deal.
std::uint64_t slot_of(const Record& record);
// The positions of the player's own moves, which their signature covers.
std::vector<std::size_t> own_moves(std::span<const Played> played);

}  // namespace playproof
