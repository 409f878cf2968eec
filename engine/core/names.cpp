#include <algorithm>
#include <bit>
#include <utility>

#include "playproof/game.hpp"

namespace playproof {
namespace {

// An audit looks up every move of every game, so this is a hash table and not a search.
std::size_t hash_of(std::string_view name) {
  std::uint64_t hash = 0;
  for (const char letter : name) hash = hash * 131 + static_cast<unsigned char>(letter);
  return static_cast<std::size_t>((hash * 0x9E3779B97F4A7C15ULL) >> 40);
}

// Cheaper than a call to memcmp for a few letters.
bool same(std::string_view left, std::string_view right) {
  if (left.size() != right.size()) return false;
  int difference = 0;
  for (std::size_t i = 0; i < left.size(); ++i) difference |= left[i] ^ right[i];
  return difference == 0;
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
