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

std::string option_text(const OptionValue& value);
// "calc-1", or "blackjack-1 (rounds 20)".
std::string rules_text(const std::string& rules, const Options& options);

}  // namespace playproof
