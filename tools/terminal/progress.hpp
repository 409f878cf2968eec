#pragma once

#include <chrono>
#include <cstdint>

namespace playproof {

// A bar with rate and time left, on standard error if that is a terminal.
class Progress {
 public:
  Progress(std::uint64_t done_before, std::uint64_t total);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { clear(); }

  void show(std::uint64_t done);
  void clear();

 private:
  using Clock = std::chrono::steady_clock;
  std::uint64_t done_before_;
  std::uint64_t total_;
  bool on_terminal_;
  Clock::time_point started_ = Clock::now();
  Clock::time_point next_drawing_{};
};

}  // namespace playproof
