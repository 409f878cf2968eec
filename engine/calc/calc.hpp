#pragma once

#include "playproof/game.hpp"

namespace playproof::calc {

Rules rules();           // calc-1
Rules original_rules();  // calc-original-1

// As files spell it: "+2", "x-1", "S1".
std::string card_name(Card card);

}  // namespace playproof::calc
