#pragma once

#include <map>

#include "playproof/record.hpp"
#include "tools/posix/process/sandbox.hpp"

namespace playproof {

// How to start one program.
struct Launch {
  std::string command;  // With the wrapper. Empty for a seat that is no program.
  std::string folder;
  std::optional<Confinement> sandbox;
  Message advice;                   // For when it fails.
  std::map<Path, std::string> own;  // Its files, each with its stamp.
  Paths programs;                   // That the shell has to find.
  Paths out_of_reach;               // Files in a folder that it shares, which no program may read.
  bool must_not_change = false;     // Since a manifest holds their digest.

  // Of its own files' contents. Nothing if it has none.
  std::optional<Digest> digest() const;
  // Throws CommandError if a file has changed or a program has gone, since no entrant is to blame.
  void check_unchanged() const;
};

}  // namespace playproof
