#pragma once

#include <array>

#include "common/message.hpp"
#include "playproof/verify.hpp"

namespace playproof {

// Counts verdicts, for the summary and the exit status.
class Tally {
 public:
  void add(Verdict verdict) { ++counts_[static_cast<std::size_t>(verdict)]; }
  std::size_t of(Verdict verdict) const { return counts_[static_cast<std::size_t>(verdict)]; }
  std::size_t total() const;
  // "3 valid, 1 invalid".
  Message words() const;

 private:
  std::array<std::size_t, 6> counts_{};
};

}  // namespace playproof
