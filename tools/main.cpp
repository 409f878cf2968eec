#include "tools/cli/command_line.hpp"
#include "tools/cli/embedded.hpp"
#include "tools/games/blackjack/board.hpp"
#include "tools/games/builtin.hpp"
#include "tools/games/calc/board.hpp"
#include "tools/posix/process/node_engine.hpp"

int main(int argc, char** argv) {
  using namespace playproof;
  TerminalGames games(Catalogue(builtin_games(), builtin_entries()),
                      {{"calc", make_calc_board}, {"blackjack", make_blackjack_board}});
  games.engine = make_node_engine(builtin_runner());
  return run_command_line(argc, argv, std::move(games), builtin_page());
}
