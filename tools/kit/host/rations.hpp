// What one address may use of an open season, where keys are free. docs/board.md states these
// limits.
#pragma once

#include <chrono>
#include <map>
#include <string>

namespace playproof {

// Each address has `most` to spend, which comes back at an even rate within `period`.
class Ration {
 public:
  using Time = std::chrono::milliseconds;

  Ration(std::size_t most, Time period) : most_(static_cast<double>(most)), period_(period) {}

  bool allows(const std::string& address, Time now) const {
    return used(address, now) + 1 <= most_;
  }
  void spend(const std::string& address, std::size_t amount, Time now) {
    used_[address] = {used(address, now) + static_cast<double>(amount), now};
  }
  void forget_the_rested(Time now) {
    std::erase_if(used_, [&](const auto& entry) { return used(entry.first, now) == 0; });
  }

 private:
  double used(const std::string& address, Time now) const {
    const auto found = used_.find(address);
    if (found == used_.end()) return 0;
    const auto& [amount, since] = found->second;
    return std::max(amount - most_ * static_cast<double>((now - since).count()) /
                                 static_cast<double>(period_.count()),
                    0.0);
  }

  double most_;
  Time period_;
  std::map<std::string, std::pair<double, Time>> used_;
};

}  // namespace playproof
