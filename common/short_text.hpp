// Compares the short names that an audit meets by the hundred in each game, without calling memcmp.
#pragma once

#include <cstdint>
#include <cstring>
#include <string_view>

namespace playproof {

// A name's first and last letters. With its size, they are all of a name of up to eight.
inline std::uint64_t ends_of(std::string_view name) {
  std::uint32_t first = 0;
  std::uint32_t last = 0;
  if (name.size() >= 4) {
    std::memcpy(&first, name.data(), 4);
    std::memcpy(&last, name.data() + name.size() - 4, 4);
  } else {
    for (const char letter : name) first = first << 8 | static_cast<unsigned char>(letter);
  }
  return std::uint64_t{first} << 32 | last;
}

inline bool same_text(std::string_view left, std::string_view right) {
  if (left.size() != right.size() || ends_of(left) != ends_of(right)) return false;
  for (std::size_t at = 4; at + 4 < left.size(); at += 4) {
    if (std::memcmp(&left[at], &right[at], 4) != 0) return false;  // Compiles to one comparison.
  }
  return true;
}

}  // namespace playproof
