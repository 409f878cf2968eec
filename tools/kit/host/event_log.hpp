#pragma once

#include <string>
#include <vector>

#include "libverify/event/auditor.hpp"

namespace playproof {

// An event's log as its writer knows it. It gives the lines, and someone else stores them, in the
// order in which they were counted. It follows them with the same Auditor as any reader, so the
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
  // How many lines it has counted, the manifest among them.
  std::uint64_t lines() const { return lines_; }
  // Throws Mistake if it has fewer lines than its journal saw on disk.
  void require_lines(std::uint64_t journalled) const;
  SlotSecret secret_of(std::uint64_t slot) const { return slot_secret(master_, slot); }

  // Lines come with their newline.
  std::string manifest_line() const;
  std::string line_of(const Record& record) const;
  void count(const LogLine& line);
  // Counts a season's member line, and returns it. The members must have no objection.
  std::string admit(const std::string& name, const KeyBytes& key, std::int64_t time);
  // Counts the closing line, which opens the master secret, and returns it.
  std::string close(std::int64_t time, bool ends_season = false);

 private:
  EventLog(Auditor auditor, const SecretKey& key);

  Auditor auditor_;
  const SecretKey* key_;
  Digest master_;
  std::uint64_t lines_ = 1;
};

}  // namespace playproof
