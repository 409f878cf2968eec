#pragma once

#include <optional>
#include <vector>

#include "playproof/match.hpp"
#include "tools/kit/view/look.hpp"

namespace playproof {

// Every position of a record, as far as its moves can be made. It holds the moves and not the
// tables, so a long game takes little memory.
class Timeline {
 public:
  struct Position {
    Table table;
    std::optional<std::size_t> turn;  // Nothing once the game is over.
    std::vector<Score> scores;
  };

  // `fault` is the number of a move that must not be made, as in a Report.
  Timeline(Record record, const Rules& rules, std::optional<std::size_t> fault = {});

  // False where not even the deal can be shown.
  bool has_start() const { return has_start_; }
  const std::vector<Played>& moves() const { return moves_; }
  // True of a certified game that is not finished, since its player could go on with what they saw.
  bool keeps_secrets() const;
  // Table::kAllSeeing, or the player's seat if it keeps secrets.
  std::size_t widest_viewer() const { return keeps_secrets() ? 0 : Table::kAllSeeing; }
  // The position after that many moves. Going forward is cheap; going back replays some of it.
  Position after(std::size_t moves, std::size_t viewer);
  // What the seat to move then knew. It lasts until the next call.
  const View& view_after(std::size_t moves);
  const Record& record() const { return record_; }

 private:
  void restart();
  void go_to(std::size_t moves);

  Record record_;
  const Rules* rules_;
  std::unique_ptr<Game> game_;
  std::size_t made_ = 0;
  std::vector<std::unique_ptr<Game>> marks_;  // At even distances, if the game can be copied.
  std::vector<Played> moves_;
  bool has_start_ = false;
  bool can_go_on_ = false;  // After its last move, whatever its result claims.
};

// Look::working of that game.
std::vector<std::string> working_of(Timeline& game, const Look& look);

// Why a timeline that keeps secrets shows less.
Message secrets_note();

}  // namespace playproof
