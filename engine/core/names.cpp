#include <algorithm>
#include <bit>
#include <utility>

#include "playproof/game.hpp"

namespace playproof {
namespace {

// An audit looks up every move of every game, so this is a hash table and not a search.
std::size_t hash_of(std::string_view name) {
  std::uint32_t hash = 2166136261U;  // FNV-1a.
  for (const char letter : name) hash = (hash ^ static_cast<std::uint8_t>(letter)) * 16777619U;
  return hash;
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

std::uint16_t Names::bucket_of(std::string_view name) const {
  if (buckets_.empty()) return 0;
  const std::size_t mask = buckets_.size() - 1;
  for (std::size_t at = hash_of(name) & mask; buckets_[at] != 0; at = (at + 1) & mask) {
    if (names_[buckets_[at] - 1] == name) return buckets_[at];
  }
  return 0;
}

}  // namespace playproof
