#include "tools/terminal/progress.hpp"

#include <unistd.h>

#include <array>
#include <cstdio>
#include <string>

#include "common/cat.hpp"
#include "tools/terminal/console.hpp"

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
  std::array<char, 32> rate_text{};
  std::snprintf(rate_text.data(), rate_text.size(), "%.*f", rate < 10 ? 1 : 0, rate);
  const std::string line = cat('\r', bar, "  ", say("{rate} games/s", rate_text.data()), "  ",
                               say("{time} left", left), "\x1b[K");
  std::fputs(line.c_str(), stderr);
}

void Progress::clear() {
  if (on_terminal_) std::fputs("\r\x1b[K", stderr);
}

}  // namespace playproof
