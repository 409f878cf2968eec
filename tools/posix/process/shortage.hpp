// The machine's limits on open files, processes and memory: naming the one that was met.
#pragma once

#include <cstdint>

#include "tools/kit/app/command_error.hpp"

namespace playproof {

// A program could not run for want of something that the machine should give. Never a forfeit.
struct Shortage : CommandError {
  explicit Shortage(Message words) : CommandError(std::move(words), kInconclusive) {}
};

// The limit behind an errno, and how to lift it. Says nothing if the error is of another kind.
// EAGAIN is taken to come from starting a process or a thread.
Message limit_behind(int error);

// The same for a limit so near that it could make a sound program fail.
Message limit_within_reach();

// The bytes that this process could take before it is refused or killed, as far as that shows.
std::uint64_t memory_within_reach();

// How many processes the kernel has ended for want of memory.
std::uint64_t memory_kills();

}  // namespace playproof
