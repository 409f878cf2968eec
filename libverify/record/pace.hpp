// How closely a timed run must follow its referee's clock, which starts as the deal is revealed.
// Records are checked against this, so it may never change.
#pragma once

#include <cstdint>

namespace playproof {

constexpr std::int64_t kSlackMs = 7000;
// A client begins this late, so that its player sees the start and its clock cannot run ahead.
constexpr std::int64_t kCountdownMs = 2000;

constexpr std::int64_t ms_of_ticks(std::uint64_t ticks, unsigned ticks_per_second) {
  return static_cast<std::int64_t>(ticks * 1000 / ticks_per_second);
}

enum class Timing : std::uint8_t { kEarly, kInTime, kLate };

constexpr Timing timing_of(std::uint64_t ticks, unsigned ticks_per_second,
                           std::int64_t elapsed_ms) {
  const std::int64_t behind = elapsed_ms - ms_of_ticks(ticks, ticks_per_second);
  return behind < 0 ? Timing::kEarly : behind > kSlackMs ? Timing::kLate : Timing::kInTime;
}

}  // namespace playproof
