#pragma once

#include "tools/kit/view/catalogue.hpp"
#include "tools/posix/files/error_file.hpp"
#include "tools/posix/process/planner.hpp"
#include "tools/terminal/frontend.hpp"

namespace playproof {

// What a game at this terminal is played with, whoever holds the cards.
struct Playing {
  const Catalogue& catalogue;
  const SecretKey& key;
  Saver& saver;
  ErrorFile& program_errors;
  Frontend& frontend;
  const Venue& venue;
};

}  // namespace playproof
