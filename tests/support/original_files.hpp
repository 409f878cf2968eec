// Files in the original Calc's formats, made here, for where its real ones are not at hand.
#pragma once

#include "tools/games/calc/original/saved_game.hpp"

namespace playproof::test {

// Made up. Its base is 90 * 6 + 120 + 4928539, and the time sums to 12333.
constexpr std::string_view kOriginalCode =
    "120||샘플 A||4||2||0||9||0||4978531||2026||11||25||2||5||6||calc||Calc||5170727111";

// Two seats, as the original would save their game: with a person, it lacks their first lay.
original::SavedGame original_game(bool with_person);
std::string crex_of(const original::SavedGame& game);
std::string crep_of(const original::SavedGame& game);

}  // namespace playproof::test
