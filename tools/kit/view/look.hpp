#pragma once

#include <string>
#include <vector>

#include "common/message.hpp"
#include "engine/core/table.hpp"
#include "playproof/look.hpp"

namespace playproof {

// What a seat, or Table::kOnlooker, may know of these moves while the game is on.
std::vector<Played> as_seen_by(std::size_t viewer, std::span<const Played> moves,
                               const Rules& rules);

// The end of a key's text, since its start is the ID, which anyone can copy.
std::string key_ending(const std::array<std::uint8_t, 32>& key);
std::string option_text(const OptionValue& value);
// Nothing for built-in rules.
Message digest_words(std::string_view rules);
// "calc-1", or "blackjack-1 (rounds 20)".
Message rules_words(const std::string& rules, const Options& options);

}  // namespace playproof
