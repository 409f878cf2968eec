// A position and its moves as a page draws them. A look fills these in, so no script knows a game.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "playproof/game.hpp"

namespace playproof {

struct Picture {
  struct Row {
    enum class Kind : std::uint8_t {
      kLaid,
      kLarge,  // For a game with few cards on the table.
      kHand,   // Small, and left out while the game is being played.
    };
    Kind kind = Kind::kLaid;
    std::string label;
    std::vector<Card> cards;
    std::size_t hidden = 0;  // How many more lie face down.
    std::size_t fresh = 0;   // How many of the last cards have just come.
    std::optional<Score> value;
  };
  struct Place {
    std::optional<std::size_t> seat;
    std::string title;  // Of a place that is no seat.
    std::string remark;
    std::string unit;  // What the seat's score counts, if that needs saying.
    std::vector<Row> rows;
  };

  std::string facts;
  std::vector<Place> places;
};

// A move as a button, or as a card of the hand and the seat that it goes to.
struct MoveOffer {
  Move move = 0;
  std::string label;
  char key = 0;  // A letter or digit that makes it.
  std::optional<Card> card;
  std::optional<std::size_t> target;
  std::string problem;  // Why it is not allowed; empty if it is.
};

}  // namespace playproof
