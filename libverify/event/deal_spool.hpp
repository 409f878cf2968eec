// Each game's deal, kept until the log's last line opens the master secret. The log cannot
// be read a second time, because it may come through a pipe.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

namespace playproof {

// Room outside memory, such as a temporary file. All appending comes before any reading.
class Spool {
 public:
  virtual ~Spool();
  virtual void append(std::span<const std::byte> bytes) = 0;
  // Reads from the start, in order. It fills `into` unless the end comes first, and returns how
  // many bytes it gave.
  virtual std::size_t read(std::span<std::byte> into) = 0;
};

class DealSpool {
 public:
  struct Entry {
    std::uint64_t slot;
    std::uint64_t line : 63;
    std::uint64_t opened : 1;
    // The secret that a sound game opened, which saves hashing it again. Else the first half of the
    // commitment, which is enough: a secret that matches it is as hard to find as the real one.
    std::array<std::uint8_t, 16> deal;
  };

  // Without a spool, every entry stays in memory.
  explicit DealSpool(std::unique_ptr<Spool> spool = {}) : spool_(std::move(spool)) {}

  // These pass on whatever the spool throws.
  void add(const Entry& entry);
  void drain(const std::function<void(const Entry&)>& visit);

 private:
  std::unique_ptr<Spool> spool_;
  std::size_t spooled_batches_ = 0;
  std::vector<Entry> recent_;
};

}  // namespace playproof
