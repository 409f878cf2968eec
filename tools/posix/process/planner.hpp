// Which files are each program's own, and so what its sandbox lets it read. docs/bots.md gives
// the rules.
#pragma once

#include "tools/kit/host/bot_protocol.hpp"
#include "tools/posix/process/launch.hpp"

namespace playproof {

// What the programs of one command share.
struct Venue {
  bool has_sandbox = true;
  std::vector<std::string> secrets;  // Keys, logs and saved games, also those not yet written.
  std::string event_file;            // Programs run in its folder, or else in the working one.
  std::string wrapper;
  std::size_t memory_mib = kUsualMemoryMib;
};

// One for each seat, since what is one's own is withheld from the others. Throws CommandError.
std::vector<Launch> plan_launches(const std::vector<ProgramSeat>& seats, const Venue& venue);

}  // namespace playproof
