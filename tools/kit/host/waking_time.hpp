#pragma once

#include <algorithm>
#include <chrono>
#include <utility>

namespace playproof {

// Counts only the time in which a referee could hear its players. Ctrl-Z, a laptop's sleep or a
// starved machine then costs nobody a game. Read it far more often than kLongestBlink.
class WakingTime {
 public:
  using Time = std::chrono::milliseconds;
  static constexpr Time kLongestBlink{200};
  static constexpr Time kLongestCatchingUp{2000};

  static constexpr Time kLongStop{3000};  // After this, a client may have given up.

  explicit WakingTime(Time steady) : last_(steady), stands_until_(steady) {}

  Time at(Time steady) {
    const Time gap = steady - last_;
    // After a stop it stands a while longer, until what came in meanwhile has been read.
    if (gap > kLongestBlink)
      stands_until_ = std::max(stands_until_, steady + std::min(gap, kLongestCatchingUp));
    had_long_stop_ = had_long_stop_ || gap > kLongStop;
    waking_ += std::clamp(steady - stands_until_, Time(0), gap);
    last_ = steady;
    return waking_;
  }

  // True once after each.
  bool take_long_stop() { return std::exchange(had_long_stop_, false); }

 private:
  Time last_;
  Time stands_until_;
  Time waking_{};
  bool had_long_stop_ = false;
};

}  // namespace playproof
