// A game's table on the screen, in play and in a replay.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/kit/view/look.hpp"
#include "tools/terminal/screen.hpp"

namespace playproof {

struct Scene {
  Table table;
  std::size_t viewer = Table::kOnlooker;
  std::optional<std::size_t> turn;
  std::vector<std::string> recent;  // What was just done, oldest first.
  std::string warning;
};

class Board {
 public:
  Board(Screen& screen, const Look& look) : screen_(&screen), look_(&look) {}
  virtual ~Board() = default;

  // Leaves the status and key rows to the caller.
  virtual void draw(const Scene& scene) = 0;
  // A legal move for the scene's viewer, or nothing to stop for now.
  virtual std::optional<Move> choose(const Scene& scene, const View& view) = 0;
  // Before a person's first move.
  virtual void introduce() {}
  // After a move, for what the next table would not show.
  virtual void announce(const Table& /*after*/) {}
  // The user pressed Tab, for a board whose table may not fit on one screen.
  virtual void turn_page() {}
  // Where the caller may write a line over what draw() shows an onlooker.
  virtual std::size_t free_row() const { return 18; }

 protected:
  Screen& screen() const { return *screen_; }
  const Look& look() const { return *look_; }
  // "Calc, certified".
  std::string title() const;
  // A referee's clock does not wait, so there the game is not "saved".
  Message quit_key() const {
    return look().header().referee_key ? msg("Q disconnect") : msg("Q save and quit");
  }
  void show_rules() const;

 private:
  Screen* screen_;
  const Look* look_;
};

}  // namespace playproof
