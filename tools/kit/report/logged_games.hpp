// What an event's log says of the games that are posted as its own.
#pragma once

#include <array>
#include <vector>

#include "libverify/event/audit_result.hpp"

namespace playproof {

class LoggedGames {
 public:
  // Each line of the log, and then its audit.
  void add(const LogLine& line);
  void finish(const Audit& audit);

  // For a valid game of this event. If the log is closed and sound and lacks the game, the report
  // becomes `untrusted`. If the log cannot settle it, the verdict stays and a note is returned.
  Message compare(Report& report) const;
  // In a season whose log is sound so far, the member whose game this is, if the log holds it.
  const Entrant* member_who_played(const Record& record) const;
  bool served_client() const { return served_client_; }

 private:
  struct Logged {
    std::uint64_t slot;
    std::array<std::uint8_t, 16> digest;
    bool voided;
  };

  bool is_open() const { return reason_ == reason::kMissingClose; }
  bool is_sound() const { return verdict_ == Verdict::kValid || is_open(); }
  const Logged* in_slot(std::uint64_t slot) const;
  bool holds(const Record& record) const;

  std::vector<Logged> games_;  // By slot, once finished.
  Verdict verdict_ = Verdict::kDamaged;
  std::string reason_;
  Members members_;
  bool served_client_ = false;
};

}  // namespace playproof
