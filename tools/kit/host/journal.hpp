// The referee's journal: the signed moves of the open games, which the log gets only at a game's
// end, and how long the log was. docs/referee.md gives its format.
#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "libverify/event/event.hpp"

namespace playproof::journal {

// Some of a player's own moves, and their signature on the game up to the last of them.
struct SignedMoves {
  std::vector<Move> moves;
  Signature signature{};
};

struct Contents {
  enum class State : std::uint8_t { kMissing, kSound, kDamaged, kOfAnotherEvent };

  State state = State::kMissing;
  std::uint64_t log_lines = 0;                 // That were on disk.
  std::map<std::uint64_t, SignedMoves> games;  // By slot. None unless the journal is sound.
};

// Each is a line, with its newline.
std::string first_line(const Event& event);
std::string moves_line(std::uint64_t slot, const SignedMoves& made, const Rules& rules);
std::string log_length_line(std::uint64_t log_lines);

// A last line without its end is passed over: it was never on disk whole, so nobody had its answer.
// Throws Mistake for the journal of a later release.
Contents read(std::string_view text, const Event& event);

}  // namespace playproof::journal
