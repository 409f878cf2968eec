// The shape that rules must have for a record to hold them.
#pragma once

#include <algorithm>
#include <string_view>

namespace playproof {

constexpr std::size_t kMaxSeats = 16;
constexpr std::size_t kMaxCodeWord = 16;

// Rule sets, bots, options and causes are named with words, which are safe to print anywhere.
inline bool is_word(std::string_view text) {
  return !text.empty() && text.size() <= 32 && std::ranges::all_of(text, [](char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9') || letter == '-' ||
           letter == '_';
  });
}

}  // namespace playproof
