#pragma once

#include "playproof/game.hpp"

namespace playproof::blackjack {

Rules rules();  // blackjack-1

// The phone game's shuffle. It is biased, so it is never certified.
void classic_shuffle(std::span<Card> cards, Random& random);

}  // namespace playproof::blackjack
