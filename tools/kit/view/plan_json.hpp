// A set-up form as JSON, which the page sends and both it and the terminal remember:
//
//   {"game": "blackjack-1", "certify": false, "shuffleOrder": false, "phrase": "",
//    "seats": [{"kind": "human", "name": "Sample"}], "options": ["rounds=10"]}
#pragma once

#include "tools/kit/view/catalogue.hpp"
#include "tools/kit/view/game_plan.hpp"

namespace playproof {

// Throws Mistake. No seat can be a program's, so no such text can start one.
GamePlan read_plan(std::string_view text, const Catalogue& catalogue);
// Without the phrase, which is for one game.
std::string write_plan(const GamePlan& plan);
// "human" or "bot:NAME".
std::string seat_word(const Driver& driver);

}  // namespace playproof
