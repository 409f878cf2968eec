// What the people at this terminal see and choose, in a local game or a remote one.
#pragma once

#include <memory>
#include <optional>
#include <span>

#include "tools/kit/view/look.hpp"
#include "tools/kit/view/outcome.hpp"

namespace playproof {

class Frontend {
 public:
  virtual ~Frontend() = default;

  // `people` is how many seats are played at this terminal. The look outlives the game.
  virtual void begin(const Look& look, std::size_t people) = 0;
  // `after` is the table as an onlooker or the only person sees it.
  virtual void moved(std::span<const Played> moves, const Table& after) = 0;
  // A legal move, or nothing to stop for now.
  virtual std::optional<Move> choose(std::size_t seat, const Table& table, const View& view) = 0;
  virtual void tell(const Message& warning) = 0;
  virtual void finish(const Outcome& outcome) = 0;
  // Whether, at the end of the last game, the player asked to play again.
  virtual bool wants_rematch() const { return false; }
};

std::unique_ptr<Frontend> make_line_mode();

}  // namespace playproof
