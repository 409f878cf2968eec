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
  game.rule_sets = {"calc-1", "calc-original-1"};
  game.make_look = [](Sitting sitting) { return std::make_unique<CalcLook>(std::move(sitting)); };
  game.foreign_format = &original::format();
  game.make_coach = make_calc_coach;
  game.blind_scale = {verbatim("greedy-1"), game_file("tools/games/calc/blind.txt")};
  return game;
}

}  // namespace playproof
