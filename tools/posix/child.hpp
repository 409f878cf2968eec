#pragma once

#include <sys/types.h>

#include <optional>
#include <string>

#include "tools/posix/files.hpp"

namespace playproof {

// A shell command in a process group of its own, with pipes that never block and no other open
// file. The whole group ends with this object, and with this program.
class Child {
 public:
  // Throws CommandError if no process can be started.
  Child(const std::string& command, const std::string& folder);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

  struct End {
    bool by_signal;
    int number;  // The signal, or the exit status.
  };
  // After waiting a moment for it; nothing if it still runs.
  std::optional<End> how_it_ended(int wait_ms) const;

  Descriptor input;
  Descriptor output;
  Descriptor errors;

 private:
  pid_t id_ = -1;
  Descriptor lifeline_;
};

}  // namespace playproof
