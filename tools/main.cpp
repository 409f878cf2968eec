#include "tools/cli/command_line.hpp"
#include "tools/cli/embedded.hpp"
#include "tools/games/blackjack/board.hpp"
#include "tools/games/builtin.hpp"
#include "tools/games/calc/board.hpp"

int main(int argc, char** argv) {
  using namespace playproof;
  const TerminalGames games(Catalogue(builtin_games(), builtin_entries()),
                            {{"calc", make_calc_board}, {"blackjack", make_blackjack_board}});
  return run_command_line(argc, argv, games, builtin_page());
}
