#pragma once

#include <map>
#include <memory>
#include <string>

#include "tools/kit/script/engine.hpp"
#include "tools/kit/view/catalogue.hpp"

namespace playproof {

class Board;
class Screen;

// The catalogue, with the boards that its games have on the full screen.
class TerminalGames : public Catalogue {
 public:
  using MakeBoard = std::unique_ptr<Board> (*)(Screen& screen, const Look& look);

  // `boards` are by the games' names. A game without one gets the plain board.
  explicit TerminalGames(Catalogue catalogue, std::map<std::string, MakeBoard> boards = {})
      : Catalogue(std::move(catalogue)), boards_(std::move(boards)) {}

  std::unique_ptr<Board> make_board(Screen& screen, const Look& look) const;

  std::shared_ptr<ScriptEngine> engine;  // Only the program `playproof` has one.
  std::string rules_flags;               // As they were given, for a command that is suggested.

 private:
  std::map<std::string, MakeBoard> boards_;
};

}  // namespace playproof
