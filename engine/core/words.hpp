// The shape that rules must have for a record to hold them.
#pragma once

#include <algorithm>
#include <string_view>

namespace playproof {

constexpr std::size_t kMaxSeats = 16;
constexpr std::size_t kMaxCodeWord = 16;
constexpr unsigned kMostTicksPerSecond = 120;

// The parts of a Rules::id(): "snake-1@quickjs-1:DIGEST". Built-in rules have only the first.
inline std::string_view name_in_id(std::string_view id) {
  return id.substr(0, id.find('@'));
}
inline std::string_view digest_in_id(std::string_view id) {
  return id.find('@') == std::string_view::npos ? "" : id.substr(id.rfind(':') + 1);
}

// Rule sets, bots, options and causes are named with words, which are safe to print anywhere.
inline bool is_word(std::string_view text) {
  return !text.empty() && text.size() <= 32 && std::ranges::all_of(text, [](char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9') || letter == '-' ||
           letter == '_';
  });
}

}  // namespace playproof
