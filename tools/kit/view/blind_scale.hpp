// How rare a self-signed win's score is for a strategy that cannot see the deck. It is a scale
// for the reader, and changes no verdict.
#pragma once

#include <optional>
#include <string_view>

#include "common/message.hpp"
#include "playproof/verify.hpp"

namespace playproof {

class Catalogue;

struct BlindScale {
  Message strategy;
  // Lines of "SCORE N", with rising scores: a win with more than the line before and at most SCORE
  // is matched about once in N games. scripts/make-blind-tables writes them.
  std::string_view table;
};

struct Rarity {
  const BlindScale* scale;
  std::optional<std::uint32_t> one_in;  // Nothing past the table's end.

  Message cell() const;
  Message words() const;
};

// Nothing unless it is a sound, self-signed, certified win of a game that has a scale.
std::optional<Rarity> rarity_of(const Report& report, const Catalogue& catalogue);

}  // namespace playproof
