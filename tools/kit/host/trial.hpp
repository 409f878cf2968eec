// A game that tries a bot out against built-in rivals. Nothing of it is signed or kept.
#pragma once

#include "libverify/event/manifest.hpp"
#include "tools/kit/view/seats.hpp"

namespace playproof {

class Trial {
 public:
  struct Result {
    bool won = false;
    std::optional<Forfeit> forfeit;
  };

  // For `bot check`: the table's size, the seat and the rivals change from game to game.
  static Trial varied(const Rules& rules, std::size_t game);
  // For `bot compare`: the certified rivals, and a deal and a seat that follow from the arguments.
  static Trial drawn(const Rules& rules, std::string_view seed, std::uint64_t game);

  // Before a tournament: its table and options, on a deal that tells nothing of its own.
  static Trial before(const Manifest& event, const Rules& rules);

  Result play(Chooser& tried) const;
  // Bots with different `side`s draw their random numbers independently.
  Result play(const Bot& tried, std::size_t side) const;

 private:
  // No rival's name means a guest who moves at random.
  Trial(const Rules& rules, std::string phrase, const std::vector<std::string>& rivals,
        std::size_t seat);
  Result play(Match match, Chooser& tried) const;

  const Rules* rules_;
  Header header_;
  std::size_t seat_;
};

}  // namespace playproof
