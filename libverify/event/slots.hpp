// Which slots a log has used, in memory that grows with its gaps and not with its length.
#pragma once

#include <cstdio>
#include <functional>
#include <map>
#include <memory>
#include <vector>

#include "playproof/record.hpp"

namespace playproof {

class Slots {
 public:
  struct Gap {
    std::uint64_t last;  // The map's key is the first.
    std::size_t line;    // Where it showed.
    bool after_damage;
  };
  enum class Arrival : std::uint8_t { kInOrder, kLate, kRepeated };

  Arrival take(std::uint64_t slot, std::size_t line, bool after_damage);
  // Counts every slot up to `last` that has not come as a gap.
  void expect_up_to(std::uint64_t last, std::size_t line, bool after_damage);
  bool is_taken(std::uint64_t slot) const;

  std::uint64_t highest() const { return highest_; }
  const std::map<std::uint64_t, Gap>& gaps() const { return gaps_; }

 private:
  std::map<std::uint64_t, Gap>::const_iterator gap_holding(std::uint64_t slot) const;

  std::uint64_t highest_ = 0;
  std::map<std::uint64_t, Gap> gaps_;
};

// Each game's commitment, kept until the last line opens the master secret. A long log's go to an
// unnamed temporary file, since the log itself may be a pipe.
class DealSpool {
 public:
  struct Entry {
    std::uint64_t slot;
    std::uint64_t line;
    std::array<std::uint8_t, 16> commitment;  // Its first half, which is as hard to hit.
  };

  // These throw std::system_error if the file fails.
  void add(const Entry& entry);
  void drain(const std::function<void(const Entry&)>& visit);

 private:
  struct Close {
    void operator()(std::FILE* file) const { std::fclose(file); }
  };
  std::vector<Entry> recent_;
  std::unique_ptr<std::FILE, Close> file_;
};

}  // namespace playproof
