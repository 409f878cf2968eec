// The system calls that a sandboxed program may make. Landlock guards only the opening of files, so
// this is what keeps it from sockets, other processes, and a file's mode or size.
#pragma once

#include <linux/filter.h>

#include <vector>

namespace playproof {

// `may_signal` is for a kernel whose Landlock keeps signals inside. Throws std::system_error.
std::vector<sock_filter> system_call_filter(bool may_signal);

}  // namespace playproof
