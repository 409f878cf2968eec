// The process that stands between this program and a shell command. Whatever the command starts
// stays below it, even in a session of its own, so it can reap them all and end them all.
#pragma once

#include "tools/posix/process/sandbox.hpp"

namespace playproof {

// The keeper's end of a socket. It sends two ints: the shell's process ID or minus the errno of a
// failed start, and later the shell's wait status. It ends everything once the other end closes, as
// `kill -9` makes it do too, and it exits when nothing is left below it.
constexpr int kKeeperSocket = 3;
constexpr int kKeeperRuleset = 4;  // The sandbox's descriptor, if there is one.

// For a process just forked, whose standard streams are the command's. It removes the sandbox's
// scratch folder at the end. Allocates nothing, since another thread may have held a lock at the
// fork.
[[noreturn]] void keep(const char* command, const char* folder, char* const* environment,
                       const ProgramSandbox* sandbox);

}  // namespace playproof
