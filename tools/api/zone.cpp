#include "tools/api/zone.hpp"

#include <algorithm>
#include <cstdlib>
#include <ctime>

#include "common/cat.hpp"
#include "common/text.hpp"

namespace playproof::api {

#ifndef __wasm__
std::int64_t utc_offset_at(std::int64_t time) {
  const std::time_t seconds = time;
  std::tm parts{};
  return ::localtime_r(&seconds, &parts) != nullptr ? parts.tm_gmtoff : 0;
}
#endif

std::int64_t from_wall_clock(std::int64_t wall_clock) {
  return wall_clock - utc_offset_at(wall_clock - utc_offset_at(wall_clock));
}

std::string wall_clock_text(std::int64_t time) {
  const std::int64_t offset = utc_offset_at(time);
  const std::string shown = format_time(std::clamp<std::int64_t>(time + offset, 0, kLastTime));
  const std::int64_t minutes = std::abs(offset) / 60;
  return cat(shown.substr(0, 10), ' ', shown.substr(11, 8), offset < 0 ? " -" : " +",
             cat(10000 + minutes / 60 * 100 + minutes % 60).substr(1));
}

}  // namespace playproof::api
