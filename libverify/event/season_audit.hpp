// What the logs of a season say together: the chain between them, and one table.
#pragma once

#include "libverify/event/audit_result.hpp"

namespace playproof {

struct AuditedLog {
  std::string source;
  Audit audit;
  std::string sha256;  // Of its file as it is stored, in hex; empty if none was taken.
};

// The first line of a log, as a member kept it.
struct KeptManifest {
  std::string source;
  Manifest manifest;
};

struct SeasonAudit {
  struct Finding {
    std::string source;  // Empty where it concerns a log that is not there.
    std::string reason;
    Message message;
  };
  struct Placing {
    std::size_t rank = 0;  // 0 for a member who finished no game in that event.
    std::uint64_t points = 0;
  };
  struct Row {
    std::size_t rank = 0;  // Members with equal points share one. 0 for no place.
    std::string name;
    KeyBytes key{};  // The latest.
    bool key_replaced = false;
    std::uint64_t points = 0;
    std::vector<Placing> placings;  // One for each of `events`.
    Membership membership = Membership::kActive;
    // On a board, in place of the points and the placings: the member's row in their best event.
    Standing best;
    std::uint64_t best_event = 0;
  };

  // These three describe the worst problem, in a log or between two.
  Verdict verdict = Verdict::kValid;
  std::string reason;
  Message message;
  Assurance assurance = Assurance::kSelfSigned;
  bool ended = false;
  bool seals_checked = true;          // In every log.
  std::optional<PublicKey> at_fault;  // The referee's key, if it signed two things that clash.

  std::vector<AuditedLog> events;  // Those that count, by position. Empty if no log is a season's.
  std::vector<Finding> findings;   // In a log, or between two.
  std::uint64_t findings_total = 0;
  std::vector<Message> notes;  // What deserves a look, such as logs that were left out as copies.
  std::vector<Row> standings;  // Best first. Provisional unless is_final().
  std::vector<ReceiptResult> receipts;

  bool is_final() const { return verdict == Verdict::kValid || verdict == Verdict::kUntrusted; }
  bool served_client() const;  // In any event.
  // The latest event's. There must be one.
  const Manifest& manifest() const { return events.back().audit.event->manifest(); }
};

// The logs may come in any order. Each must have been audited with the same receipts and policy.
SeasonAudit audit_season(std::vector<AuditedLog> logs, const std::vector<KeptManifest>& kept = {});
Message meaning_of(const SeasonAudit& season);

// `placing-1`: the points for a rank in one event, from 1.
std::uint64_t points_for(std::size_t rank);

}  // namespace playproof
