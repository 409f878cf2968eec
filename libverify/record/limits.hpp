// The limits that docs/limits.md states. Raising one breaks nothing; lowering one would.
#pragma once

#include <cstddef>

namespace playproof::limits {

constexpr std::size_t kRecordBytes = std::size_t{4} << 20;  // A replay file or a line of a log.
constexpr std::size_t kMoves = 100'000;
constexpr std::size_t kNesting = 16;
constexpr std::size_t kOptions = 32;

}  // namespace playproof::limits
