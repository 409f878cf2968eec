#pragma once

#include <algorithm>
#include <cstdlib>

#include "tools/kit/host/referee.hpp"

namespace playproof {

// Holds the wall clock against one that cannot jump, so that nothing irreversible rests on it
// alone.
class Timekeeper {
 public:
  static constexpr std::int64_t kLongestAbsence = 3600;

  // `last_on_time` is what an earlier run left.
  explicit Timekeeper(std::optional<std::int64_t> last_on_time) : last_on_time_(last_on_time) {}

  void look(Moment now) {
    utc_ = now.utc;
    uptime_ = now.uptime.count() / 1000;
    const std::int64_t offset = utc_ - uptime_;
    if (trusted_ && std::abs(offset - latest_) > kDrift) jumped_at_ = uptime_;
    latest_ = offset;
    if (!trusted_ || std::abs(offset - *trusted_) <= kDrift ||
        uptime_ - jumped_at_ >= kLongestAbsence)
      believe();
  }
  // Takes the wall clock at its word, as when a moderator has acted on it.
  void believe() { trusted_ = latest_; }

  // Notes that no event is being held.
  void is_on_time() { last_on_time_ = surely_reached(); }
  const std::optional<std::int64_t>& last_on_time() const { return last_on_time_; }

  bool may_open(std::int64_t opens) const {
    return surely_reached() >= opens || (utc_ >= opens && uptime_ - jumped_at_ >= kSettling);
  }
  // Whether the server saw that time pass, or was away for under an hour around it.
  bool saw_pass(std::int64_t closes) const {
    return last_on_time_ && *last_on_time_ <= closes && surely_reached() > closes &&
           utc_ - *last_on_time_ < kLongestAbsence;
  }

 private:
  static constexpr std::int64_t kDrift = 2;  // Both clocks are read in whole seconds.
  static constexpr std::int64_t kSettling = 10;

  std::int64_t surely_reached() const { return std::min(utc_, uptime_ + *trusted_); }

  std::optional<std::int64_t> last_on_time_;
  std::optional<std::int64_t> trusted_;  // The wall clock less the uptime, as it is believed.
  std::int64_t latest_ = 0;              // The same, as it is.
  std::int64_t jumped_at_ = 0;
  std::int64_t utc_ = 0;
  std::int64_t uptime_ = 0;
};

}  // namespace playproof
