#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "playproof/game.hpp"

namespace playproof {
namespace {

// A name's first and last letters. With its size, they are all of a name of up to eight.
std::uint64_t ends_of(std::string_view name) {
  std::array<std::uint32_t, 2> ends{};
  if (name.size() >= 4) {
    std::memcpy(ends.data(), name.data(), 4);
    std::memcpy(&ends[1], name.data() + name.size() - 4, 4);
  } else {
    for (const char letter : name) ends[0] = ends[0] << 8 | static_cast<unsigned char>(letter);
  }
  return std::uint64_t{ends[0]} << 32 | ends[1];
}

// An audit looks up every move of every game, so this is a hash table and not a search.
std::size_t hash_of(std::string_view name) {
  return static_cast<std::size_t>(
      ((ends_of(name) >> 32) * 31 + (ends_of(name) & UINT32_MAX)) * 0x9E3779B97F4A7C15ULL >> 40);
}

// Cheaper than a call to memcmp.
bool same(std::string_view left, std::string_view right) {
  return left.size() == right.size() && ends_of(left) == ends_of(right) &&
         (left.size() <= 8 || left == right);
}

}  // namespace

Names::Names(std::vector<std::string> names)
    : names_(std::move(names)), buckets_(std::bit_ceil(names_.size() * 8 + 1)) {
  if (names_.size() >= UINT16_MAX) throw std::invalid_argument("too many names");
  const std::size_t mask = buckets_.size() - 1;
  for (std::size_t number = 0; number < names_.size(); ++number) {
    const std::string& name = names_[number];
    const auto visible = [](char letter) { return letter > ' ' && letter <= '~'; };
    if (name.empty() || !std::ranges::all_of(name, visible) || find(name)) {
      throw std::invalid_argument("names must differ and be ASCII without spaces: " + name);
    }
    std::size_t bucket = hash_of(name) & mask;
    while (buckets_[bucket] != 0) bucket = (bucket + 1) & mask;
    buckets_[bucket] = static_cast<std::uint16_t>(number + 1);
  }
}

std::optional<std::uint16_t> Names::find(std::string_view name) const {
  if (buckets_.empty()) return std::nullopt;
  const std::size_t mask = buckets_.size() - 1;
  for (std::size_t at = hash_of(name) & mask; buckets_[at] != 0; at = (at + 1) & mask) {
    const auto number = static_cast<std::uint16_t>(buckets_[at] - 1);
    if (same(names_[number], name)) return number;
  }
  return std::nullopt;
}

}  // namespace playproof
