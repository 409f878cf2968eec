#pragma once

#include <string>
#include <vector>

#include "libverify/event/auditor.hpp"

namespace playproof {

// A tournament's log as its writer knows it. It gives the lines, and someone else stores them, in
// the order in which they were counted. It follows them with the same Auditor as any reader, so the
// closing line always matches what an audit computes.
class EventLog {
 public:
  // Gives the manifest a fresh salt and signs it. `key` must outlive the log.
  static EventLog begin(Manifest manifest, const SecretKey& key, const Registry& games,
                        std::int64_t time);
  // Goes on from the lines that the auditor has seen. Throws Mistake unless they are sound, and are
  // of the event that `wanted` describes under this key.
  static EventLog resume(Auditor auditor, const Manifest& wanted, const SecretKey& key);

  const Event& event() const { return *auditor_.event(); }
  const Auditor& auditor() const { return auditor_; }
  const SecretKey& key() const { return *key_; }
  bool closed() const { return auditor_.closed(); }
  SlotSecret secret_of(std::uint64_t slot) const { return slot_secret(master_, slot); }

  // Lines come with their newline.
  std::string manifest_line() const;
  std::string line_of(const Record& record) const;
  void count(const LogLine& line) { auditor_.add(line); }
  // Counts the closing line, which opens the master secret, and returns it.
  std::string close(std::int64_t time);

 private:
  EventLog(Auditor auditor, const SecretKey& key);

  Auditor auditor_;
  const SecretKey* key_;
  Digest master_;
};

}  // namespace playproof
