#include "tools/posix/clock.hpp"

#include <array>
#include <ctime>

namespace playproof {

std::int64_t in_local_zone(std::int64_t wall_clock) {
  const std::time_t time = wall_clock;
  std::tm parts{};
  ::gmtime_r(&time, &parts);
  parts.tm_isdst = -1;
  return std::mktime(&parts);
}

std::int64_t now() {
  return std::time(nullptr);
}

std::string local_time_text(std::int64_t time, const char* pattern) {
  const std::time_t seconds = time;
  std::tm parts{};
  ::localtime_r(&seconds, &parts);
  std::array<char, 64> text{};
  return {text.data(), std::strftime(text.data(), text.size(), pattern, &parts)};
}

}  // namespace playproof
