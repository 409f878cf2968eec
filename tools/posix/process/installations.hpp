// What any program may read: the system, and the interpreters that it runs on.
#pragma once

#include "tools/posix/process/paths.hpp"

namespace playproof {

const Paths& system_paths();

// Such as python3.12 or node, by its name alone.
bool is_interpreter(const Path& program);
// As the shell would find it, with no link followed.
std::optional<Path> find_on_path(const std::string& name);

// A program with its libraries, through the links and `#!` lines that lead on from it. Unless it
// is on the PATH, they are followed only to an interpreter.
Paths installation_of(const Path& program);
// The installations that a script's `#!` line leads to.
Paths runners_of(const Path& script);
// Those that a script may call without the command showing it, with the files in and above
// `folder` that choose their version.
Paths usual_interpreters(const Path& folder);

}  // namespace playproof
