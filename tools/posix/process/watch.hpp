// The limits on all of a sandboxed program's processes together, which no rlimit gives: RLIMIT_DATA
// is for one process, and RLIMIT_NPROC counts all of the user's and spares root.
#pragma once

#include <sys/types.h>

#include <functional>
#include <set>
#include <string>
#include <vector>

#include "common/message.hpp"

namespace playproof {

class Watch {
 public:
  static constexpr std::size_t kMostTasks = 128;
  static constexpr std::size_t kMostBusyTasks = 8;  // With more, it gets the lowest priority.
  static constexpr std::size_t kMostScratchFiles = 1000;

  // Calls `stop`, from another thread, once the process group is over a limit.
  Watch(pid_t group, std::size_t memory_mib, std::string scratch, std::function<void()> stop);
  Watch(const Watch&) = delete;
  Watch& operator=(const Watch&) = delete;
  ~Watch();

  // The limit that it passed, or nothing.
  Message excess() const;

 private:
  friend class Watcher;
  Message measure(const std::set<pid_t>& processes);

  pid_t group_;
  std::size_t memory_mib_;
  std::string scratch_;
  std::function<void()> stop_;
  std::set<pid_t> seen_;  // At the last look.
  Message excess_;
};

}  // namespace playproof
