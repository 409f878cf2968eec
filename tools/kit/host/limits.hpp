#pragma once

#include <cstddef>

namespace playproof {

struct RefereeLimits {
  std::size_t connections = 4096;
  std::size_t connections_per_address = 256;
  std::size_t line_bytes = 4096;
  std::size_t idle_seconds = 30;  // From connecting until the game has begun.
  std::size_t grace_seconds = 120;
  std::size_t games_per_minute = 60;  // For each address.
  std::size_t names_per_day = 30;     // For each address, in an open season.
};

}  // namespace playproof
