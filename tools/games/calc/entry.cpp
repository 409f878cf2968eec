#include "tools/games/calc/entry.hpp"

#include <memory>
#include <utility>

#include "tools/games/builtin.hpp"
#include "tools/games/calc/coach.hpp"
#include "tools/games/calc/look.hpp"
#include "tools/games/calc/original/original.hpp"

namespace playproof {

GameEntry calc_entry() {
  GameEntry game;
  game.game = "calc";
  game.title = msg("Calc");
  game.summary = msg("an arithmetic card game for 2 to 4 seats");
  game.manual = game_file("docs/calc.md");
  game.lessons = {
      {msg("Everyone has a pile, and the highest pile wins. Its first card is its number, and each "
           "card after that adds, subtracts or multiplies."),
       "+2 +5 x5\n(2 + 5) × 5 = 35"},
      {msg("Tap a card in your hand, and then a pile. The card must match the top card's sign or "
           "number, or be a 1."),
       "+5 ← +8 x5 -1 ✓\n+5 ← x3 ✗"},
      {msg("You may lay a card on a rival's pile too, to wreck it. Only a 7 on top keeps rivals "
           "off."),
       "x9 x8 x0\n9 × 8 × 0 = 0"},
      {msg("If no card suits you, tap Draw. The game ends when a hand or the deck is empty, and "
           "the smallest hand earns 5 more points.")},
      {msg("A card's number may be −1, so +−1 takes 1 away and ×−1 turns the sign. § counts as a "
           "1, and on a rival's pile it swaps your hand with theirs."),
       "+-1 x-1 S1"}};
  game.rule_sets = {"calc-1", "calc-original-1"};
  game.make_look = [](Sitting sitting) { return std::make_unique<CalcLook>(std::move(sitting)); };
  game.foreign_format = &original::format();
  game.make_coach = make_calc_coach;
  game.blind_scale = {verbatim("greedy-1"), game_file("tools/games/calc/blind.txt")};
  return game;
}

}  // namespace playproof
