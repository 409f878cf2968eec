#pragma once

#include "tools/kit/view/catalogue.hpp"

namespace playproof {

GameEntry blackjack_entry();

}  // namespace playproof
