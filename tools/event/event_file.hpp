// The file in which an organiser describes an event.
#pragma once

#include "libverify/event/manifest.hpp"
#include "tools/event/program.hpp"

namespace playproof {

struct EventFile {
  Manifest manifest;                  // Not yet signed.
  std::vector<std::string> commands;  // By entrant, with the wrapper; empty for a built-in bot.
  std::string folder;                 // Where programs run.
  ProgramLimits limits;
  bool has_wrapper = false;
};

// These throw Failure.
EventFile read_tournament_file(const std::string& path);
Manifest read_referee_file(const std::string& path);

}  // namespace playproof
