// A game against a referee, with the same screens as a local one.
#pragma once

#include "tools/posix/net/address.hpp"
#include "tools/terminal/playing.hpp"

namespace playproof {

struct RemotePlan {
  Address address;
  PublicKey referee;
  std::string name;
  std::string seat;  // As --seat gives it; the referee's rules say which bots there are.
  const Rules* rules = nullptr;  // If the player asked for one game.
  std::optional<EventId> event;  // Keeps a referee from serving a twin of the real event.
  std::optional<Record> start;   // To go back to this game and begin no other.
};

// Throws CommandError if it is refused, loses the referee, or catches it cheating.
Outcome play_remotely(const RemotePlan& plan, const Playing& with);

}  // namespace playproof
