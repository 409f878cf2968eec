// Which files are each program's own, and so what its sandbox lets it read. docs/bots.md gives
// the rules.
#pragma once

#include <map>

#include "playproof/record.hpp"
#include "tools/kit/host/bot_protocol.hpp"
#include "tools/posix/process/sandbox.hpp"

namespace playproof {

// What the programs of one command share.
struct Venue {
  bool has_sandbox = true;
  std::vector<std::string> secrets;  // Keys, logs and saved games, also those not yet written.
  std::string event_file;            // Programs run in its folder, or else in the working one.
  std::string wrapper;
  std::size_t memory_mib = kUsualMemoryMib;
};

// How to start one program.
struct Launch {
  std::string command;  // With the wrapper. Empty for a seat that is no program.
  std::string folder;
  std::optional<Confinement> sandbox;
  Message advice;                   // For when it fails.
  std::map<Path, std::string> own;  // Its files, each with its stamp.
  Paths programs;                   // That the shell has to find.

  // Of its own files' contents. Nothing if it has none.
  std::optional<Digest> digest() const;
  // Throws CommandError if a file has changed or a program has gone, since no entrant is to blame.
  void check_unchanged() const;
};

// One for each seat, since what is one's own is withheld from the others. Throws CommandError.
std::vector<Launch> plan_launches(const std::vector<ProgramSeat>& seats, const Venue& venue);

}  // namespace playproof
