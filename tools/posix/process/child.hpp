#pragma once

#include <sys/types.h>

#include <optional>
#include <string>

#include "tools/posix/files/files.hpp"
#include "tools/posix/process/launch.hpp"
#include "tools/posix/process/watch.hpp"

namespace playproof {

// A shell command with pipes that never block and no other open file. All that it starts ends with
// this object, and with this program.
class Child {
 public:
  // Throws Shortage, or another CommandError, if it cannot be started.
  explicit Child(const Launch& launch);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child() { end_all(); }

  struct End {
    bool by_signal;
    int number;  // The signal, or the exit status.
  };
  // The shell's end, after waiting a moment for it; nothing if it still runs.
  std::optional<End> how_it_ended(int wait_ms);
  // Whether all that it started has ended too, after waiting a moment for news.
  bool is_gone(int wait_ms);
  // The sandbox's limit for which it was ended, or nothing.
  Message excess() const { return watch_ ? watch_->excess() : Message(); }

  Descriptor input;
  Descriptor output;
  Descriptor errors;

 private:
  // The keeper's next number, if one comes in time.
  std::optional<int> hear(int wait_ms);
  void watch(pid_t group, const Confinement& confinement, const std::string& scratch);
  void end_all();

  pid_t keeper_ = -1;
  Descriptor socket_;
  bool keeper_is_gone_ = false;
  std::optional<Watch> watch_;
  std::optional<End> end_;
};

}  // namespace playproof
