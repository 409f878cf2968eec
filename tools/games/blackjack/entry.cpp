#include "tools/games/blackjack/entry.hpp"

#include <memory>
#include <utility>

#include "tools/games/blackjack/coach.hpp"
#include "tools/games/blackjack/look.hpp"
#include "tools/games/builtin.hpp"

namespace playproof {

GameEntry blackjack_entry() {
  GameEntry game;
  game.game = "blackjack";
  game.title = msg("Blackjack");
  game.summary = msg("you against the dealer");
  game.manual = game_file("docs/blackjack.md");
  game.lessons = {{msg("Bet, and then take cards. Beat the dealer's total without passing 21. End "
                       "with more than your 20 chips, and you win."),
                   "KS 9H = 19\nAD QC = 21"}};
  game.rule_sets = {"blackjack-1"};
  game.make_look = [](Sitting sitting) {
    return std::make_unique<BlackjackLook>(std::move(sitting));
  };
  game.settings = {
      {msg("Rounds"), "rounds", msg("no limit"), {5, 10, 20, 50}},
      {msg("Shuffle"), "shuffle", msg("standard"), {"classic"}},
  };
  game.flags = {
      {"--rounds", "rounds", msg("Blackjack: end after this many rounds"), std::nullopt, 10'000},
      {"--classic-shuffle", "shuffle", msg("Blackjack: the phone game's biased shuffle"),
       "classic"},
  };
  game.make_coach = make_blackjack_coach;
  game.blind_scale = {msg("basic-1 with the largest bet"),
                      game_file("tools/games/blackjack/blind.txt")};
  return game;
}

}  // namespace playproof
