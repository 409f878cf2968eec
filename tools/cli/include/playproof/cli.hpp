// Every command of `playproof`, for your own games. Link playproof::cli.
//
//   int main(int argc, char** argv) {
//     playproof::Registry games;
//     games.add(my_rules());
//     return playproof::run_cli(argc, argv, games);
//   }
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "playproof/record.hpp"

namespace playproof {

// How one game reads to a person. Every member but `game` may be left out, and is then plain.
// Later releases may add members at the end, so use named initialisers.
struct GameLook {
  std::string game;     // Its rule sets' name without the version: "my-game" for "my-game-1".
  std::string title;    // "My Game"
  std::string summary;  // "a bluffing game for two"
  std::string manual;   // The rules, as Markdown in lines of at most 78 columns.

  // A card's face, such as "10♥".
  std::function<std::string(Card card)> card;
  // A move that was made, such as "Sample guessed higher".
  std::function<std::string(const Header& header, std::size_t seat, Move move)> describe;
  // A position, as lines for the terminal; a web page draws the Table itself. A referee's table is
  // checked only at the game's end, so read it with at(): std::out_of_range is taken to mean that
  // the referee lied.
  std::function<std::vector<std::string>(const Header& header, const Table& table)> table;
  // What the last move brought about that this table no longer shows, or nothing.
  std::function<std::string(const Header& header, const Table& table)> news;
  // Another way to type a move, besides its spelling in Rules::moves.
  std::function<std::optional<Move>(std::string_view typed)> parse_move;
};

// Runs the command that the arguments name, and returns the exit status. Call it once, from main():
// it takes over the terminal and some signals.
int run_cli(int argc, char** argv, const Registry& games);
int run_cli(int argc, char** argv, const Registry& games, const std::vector<GameLook>& looks);

}  // namespace playproof
