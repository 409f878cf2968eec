// The one writer of an event log, for a tournament or a referee.
#pragma once

#include "libverify/event/auditor.hpp"
#include "tools/system/files.hpp"

namespace playproof {

// Every member throws Failure when it is refused or the disk fails.
class LogWriter {
 public:
  // Starts the log of `wanted`, or with `resume` checks that the log there is that event's, drops a
  // torn last line, and goes on after it.
  LogWriter(std::string path, const Manifest& wanted, const SecretKey& key, bool resume,
            std::size_t jobs);

  const std::string& path() const { return path_; }
  const Event& event() const { return *auditor_->event(); }
  const Auditor& auditor() const { return *auditor_; }
  bool closed() const { return auditor_->closed(); }
  SlotSecret secret_of(std::uint64_t slot) const { return slot_secret(master_, slot); }

  // A line is counted and written in two steps, so that writes can be gathered. Both go in the
  // same order, and they may be on different threads.
  void count(const LogLine& line) { auditor_->add(line); }
  void write(std::string_view lines) const;
  void sync() const;
  void close();

 private:
  void start(Manifest manifest);
  void go_on(const Manifest& wanted, std::size_t whole_bytes, const std::string& tail,
             std::size_t jobs);
  void cut_to(std::size_t size) const;

  std::string path_;
  const SecretKey* key_;
  Descriptor file_;
  std::optional<Auditor> auditor_;
  Digest master_{};
};

}  // namespace playproof
