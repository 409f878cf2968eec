// The files and programs that a shell command names, as far as its words show.
#pragma once

#include "tools/posix/process/paths.hpp"

namespace playproof {

struct NamedFiles {
  Paths files;
  Paths folders;
  Paths linked;     // What a name leads to only through a link, which an entrant may have made.
  Paths programs;   // What the shell must find on the PATH.
  Paths installed;  // Those programs and the interpreters, with their libraries.

  // It changes the working folder meanwhile, so no other thread may run.
  static NamedFiles in(const std::string& command, const Path& folder);
};

}  // namespace playproof
