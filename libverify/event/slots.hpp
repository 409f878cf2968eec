// Which slots a log has used, in memory that grows with its gaps and not with its length.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>

namespace playproof {

class Slots {
 public:
  struct Gap {
    std::uint64_t last;  // The map's key is the first.
    std::size_t line;    // The line on which the gap was noticed.
    bool after_damage;
  };
  enum class Arrival : std::uint8_t { kInOrder, kLate, kRepeated };

  Arrival take(std::uint64_t slot, std::size_t line, bool after_damage);
  // Records a gap for the slots up to `last` that have not come.
  void expect_up_to(std::uint64_t last, std::size_t line, bool after_damage);
  bool is_taken(std::uint64_t slot) const;

  std::uint64_t highest() const { return highest_; }
  const std::map<std::uint64_t, Gap>& gaps() const { return gaps_; }

 private:
  std::map<std::uint64_t, Gap>::const_iterator gap_holding(std::uint64_t slot) const;

  std::uint64_t highest_ = 0;
  std::map<std::uint64_t, Gap> gaps_;
};

}  // namespace playproof
