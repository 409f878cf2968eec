#include "libverify/event/slots.hpp"

#include <algorithm>

namespace playproof {

std::map<std::uint64_t, Slots::Gap>::const_iterator Slots::gap_holding(std::uint64_t slot) const {
  const auto after = gaps_.upper_bound(slot);
  return after != gaps_.begin() && std::prev(after)->second.last >= slot ? std::prev(after)
                                                                         : gaps_.end();
}

bool Slots::is_taken(std::uint64_t slot) const {
  return slot <= highest_ && gap_holding(slot) == gaps_.end();
}

void Slots::expect_up_to(std::uint64_t last, std::size_t line, bool after_damage) {
  if (last > highest_) gaps_[highest_ + 1] = {last, line, after_damage};
  highest_ = std::max(highest_, last);
}

Slots::Arrival Slots::take(std::uint64_t slot, std::size_t line, bool after_damage) {
  if (slot > highest_) {
    expect_up_to(slot - 1, line, after_damage);
    highest_ = slot;
    return Arrival::kInOrder;
  }
  const auto found = gap_holding(slot);
  if (found == gaps_.end()) return Arrival::kRepeated;
  const auto [first, gap] = *found;
  gaps_.erase(found);
  if (first < slot) gaps_[first] = {slot - 1, gap.line, gap.after_damage};
  if (slot < gap.last) gaps_[slot + 1] = gap;
  return Arrival::kLate;
}

}  // namespace playproof
