// The host of `referee`: one event, which is open until it is told to close.
#pragma once

#include "tools/kit/host/host.hpp"

namespace playproof {

class EventHost final : public Host {
 public:
  EventHost(Disk& disk, const Setting& setting) : Host(disk, setting) {}

  // Begins the event, or goes on with it unless it is closed. Throws Mistake if the store has
  // another.
  void start(const Manifest& wanted, Moment now);
  // Gives every open game's attempt back.
  void close(Moment now);
};

}  // namespace playproof
