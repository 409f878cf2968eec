#include "tools/games/catalogue.hpp"

#include "engine/core/cat.hpp"
#include "libverify/record/shape.hpp"
#include "libverify/record/text.hpp"
#include "tools/games/blackjack_look.hpp"
#include "tools/games/calc_look.hpp"
#include "tools/screen/board.hpp"
#include "tools/system/embedded.hpp"
#include "tools/system/failure.hpp"

namespace playproof {
namespace {

template <typename Kind>
std::unique_ptr<Look> make(const Rules& rules, const Header& header) {
  return std::make_unique<Kind>(rules, header);
}

}  // namespace

std::string_view GameEntry::manual() const {
  return embedded_file(cat("docs/", name, ".md"));
}

std::span<const GameEntry> catalogue() {
  static const std::array games{
      GameEntry{"calc",
                "Calc",
                "calc-1",
                "an arithmetic card game for 2 to 4 seats",
                make<CalcLook>,
                make_calc_board,
                {}},
      GameEntry{"blackjack",
                "Blackjack",
                "blackjack-1",
                "you against the dealer",
                make<BlackjackLook>,
                make_blackjack_board,
                {{"Rounds", "rounds", "no limit", {5, 10, 20, 50}},
                 {"Shuffle", "shuffle", "standard", {"classic"}}}},
  };
  return games;
}

const GameEntry* entry_for(const Rules& rules) {
  for (const GameEntry& game : catalogue()) {
    if (game.name == lower_ascii(rules.code_word)) return &game;
  }
  return nullptr;
}

const Rules& rules_named(std::string_view name) {
  const std::string wanted = lower_ascii(name);
  for (const GameEntry& game : catalogue()) {
    if (game.name == wanted) return *builtin_games().find(game.rules);
  }
  if (const Rules* rules = builtin_games().find(wanted)) return *rules;
  throw Failure(cat("there is no game ", in_quotes(name), "; the games are ",
                    join(catalogue(), ", ", [](const GameEntry& game) { return game.name; })));
}

const Rules& rules_of(const Header& header) {
  return find_rules(builtin_games(), header.rules);
}

std::unique_ptr<Look> make_look(const Header& header) {
  const Rules& rules = rules_of(header);
  const GameEntry* game = entry_for(rules);
  return game != nullptr ? game->make_look(rules, header) : make<Look>(rules, header);
}

}  // namespace playproof
