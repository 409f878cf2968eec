// The limits that docs/limits.md states. Raising one breaks nothing; lowering one would.
#pragma once

#include <cstddef>

namespace playproof::limits {

constexpr std::size_t kRecordBytes = std::size_t{4} << 20;  // A replay file or a line of a log.
constexpr std::size_t kMoves = 100'000;
constexpr std::size_t kTicks = 500'000;       // The moves of a real-time game.
constexpr std::size_t kInputsOfRun = 50'000;  // So that a timed run fits a line of a log.
constexpr std::size_t kNesting = 16;
constexpr std::size_t kOptions = 32;

// Whoever reads a file of lines stops after this many bad ones, so junk costs little time.
constexpr std::size_t kBadLines = 10'000;
constexpr std::size_t kBadCostlyLines = 5;  // Of those that took seconds to check.

}  // namespace playproof::limits
