// One game of a tournament, which goes on when a program forfeits.
#pragma once

#include "libverify/event/event.hpp"
#include "tools/kit/view/seats.hpp"

namespace playproof {

struct TournamentGame {
  Record record;  // Ready for the seal, but for its time.
  std::vector<std::size_t> winners;
  std::vector<std::pair<std::size_t, Forfeit>> forfeits;  // Each with its seat.

  // `programs` is by seat, and null for a built-in bot.
  static TournamentGame play(const Event& event, std::uint64_t slot, const SlotSecret& secret,
                             const std::vector<Chooser*>& programs);
};

}  // namespace playproof
