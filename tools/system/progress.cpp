#include "tools/system/progress.hpp"

#include <unistd.h>

#include <cstdio>

#include "engine/core/cat.hpp"

namespace playproof {

Progress::Progress(std::uint64_t done_before, std::uint64_t total)
    : done_before_(done_before), total_(total), on_terminal_(::isatty(STDERR_FILENO) != 0) {}

void Progress::show(std::uint64_t done) {
  if (!on_terminal_ || Clock::now() < next_drawing_ || done == done_before_) return;
  next_drawing_ = Clock::now() + std::chrono::milliseconds(100);
  const double rate = static_cast<double>(done - done_before_) /
                      std::chrono::duration<double>(Clock::now() - started_).count();
  const auto seconds_left = static_cast<std::uint64_t>(static_cast<double>(total_ - done) / rate);
  constexpr std::size_t kWidth = 24;
  const std::size_t filled = kWidth * done / total_;
  const std::string bar = cat('[', std::string(filled, '#'), std::string(kWidth - filled, '.'),
                              "] ", done, '/', total_);
  const std::string left = cat(seconds_left / 60, ':', seconds_left % 60 / 10, seconds_left % 10);
  std::fprintf(stderr, "\r%s  %.*f games/s  %s left\x1b[K", bar.c_str(), rate < 10 ? 1 : 0, rate,
               left.c_str());
}

void Progress::clear() {
  if (on_terminal_) std::fputs("\r\x1b[K", stderr);
}

}  // namespace playproof
