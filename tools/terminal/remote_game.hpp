// A game against a referee, with the same screens as a local one.
#pragma once

#include "tools/kit/app/seat.hpp"
#include "tools/posix/net/address.hpp"
#include "tools/terminal/playing.hpp"

namespace playproof {

struct RemotePlan {
  Address address;
  std::string seat;  // As --seat gives it; the referee's rules say which bots there are.
  app::Seat::Wish wish;
};

// Throws CommandError if it is refused, loses the referee, or catches it cheating.
Outcome play_remotely(const RemotePlan& plan, const Playing& with);

}  // namespace playproof
