// The games as the command line names them.
#pragma once

#include <memory>
#include <span>

#include "tools/games/look.hpp"

namespace playproof {

class Board;
class Screen;

// An option that the set-up screen offers.
struct Setting {
  std::string label;
  std::string option;
  std::string unset;  // What it is called when left out.
  std::vector<OptionValue> values;
};

struct GameEntry {
  std::string_view name;   // "calc"
  std::string_view title;  // "Calc"
  std::string_view rules;  // The rule set that `play` uses.
  std::string_view summary;
  std::unique_ptr<Look> (*make_look)(const Rules& rules, const Header& header);
  std::unique_ptr<Board> (*make_board)(Screen& screen, const Look& look);
  std::vector<Setting> settings;

  std::string_view manual() const;
};

std::span<const GameEntry> catalogue();
// The game that a rule set belongs to, if it is in the catalogue.
const GameEntry* entry_for(const Rules& rules);
// Takes "calc" or "calc-1". Throws Failure.
const Rules& rules_named(std::string_view name);
const Rules& rules_of(const Header& header);
std::unique_ptr<Look> make_look(const Header& header);

}  // namespace playproof
