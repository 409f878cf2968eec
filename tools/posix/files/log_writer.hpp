// The one writer of a tournament's log file.
#pragma once

#include <optional>
#include <string>

#include "tools/kit/app/command_error.hpp"
#include "tools/kit/host/event_log.hpp"
#include "tools/posix/files/files.hpp"

namespace playproof {

// Every member throws CommandError when it is refused or the disk fails.
class LogWriter {
 public:
  struct Opening {
    const Manifest& wanted;
    const SecretKey& key;
    const Registry& games;
    // Checks that the log there is that event's, drops a torn last line, and goes on after it.
    bool resume = false;
    std::size_t jobs = 1;
    Tell tell;
  };

  LogWriter(std::string path, const Opening& opening);

  const std::string& path() const { return path_; }
  EventLog& log() { return *log_; }

  // Lines that log() has counted, or will, in the same order.
  void write(std::string_view lines) const;
  // The error, with what to do once its cause is gone.
  static CommandError with_way_on(const CommandError& error);

  void close();

 private:
  void start(const Opening& opening);
  void go_on(const Opening& opening, std::size_t whole_bytes, const std::string& tail);
  void cut_to(std::size_t size) const;
  void sync() const;

  std::string path_;
  Descriptor file_;
  std::optional<EventLog> log_;
};

}  // namespace playproof
