// Audits the log of a tournament or a refereed event. docs/verdicts.md says what is checked.
//
//   #include <iostream>
//   #include <playproof/audit.hpp>
//
//   int main() {
//     playproof::LogAudit audit(playproof::builtin_games());
//     for (char piece[65536]; std::cin.read(piece, sizeof piece).gcount() > 0;) {
//       audit.feed(std::string_view(piece, std::cin.gcount()));
//     }
//     const playproof::AuditReport report = audit.finish();
//     std::cout << to_string(report.verdict) << ": " << report.message << '\n';
//     for (const auto& row : report.standings) {
//       std::cout << row.rank << ' ' << row.name << ' ' << row.score << '\n';
//     }
//     return report.verdict == playproof::Verdict::kValid ? 0 : 1;
//   }
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "playproof/reasons.hpp"
#include "playproof/verify.hpp"

namespace playproof {

// Every `reason` is a word to compare with those of reasons.hpp. Every `message` is in English.
struct AuditReport {
  struct Event {
    std::string name;
    EventId id{};
    PublicKey key;  // The organiser's or the referee's.
    std::string rules;
  };
  struct Standing {
    std::size_t rank = 0;  // From 1, and shared by equals. 0 for a player with no place.
    std::string name;
    std::optional<std::array<std::uint8_t, 32>> key;  // Only a refereed player has one.
    std::string score;        // In decimal, such as "12.5"; empty for an entrant who has none.
    std::uint64_t games = 0;  // With a referee, the attempts used.
    std::uint64_t wins = 0;
    std::uint64_t forfeits = 0;  // With a referee, the games abandoned.
    std::uint64_t voided = 0;
  };
  struct Finding {
    std::size_t line = 0;  // From 1.
    std::string reason;
    std::string message;
  };
  struct Receipt {
    std::string name;
    std::string status;  // "in-log", "not-yet", "missing", "contradicted" or "unrelated".
    std::string message;
  };
  struct Missed {
    std::string reason;
    std::string message;
  };

  // These three describe the worst problem, if there is one.
  Verdict verdict = Verdict::kDamaged;
  std::string reason;
  std::string message;
  std::string proves;  // What the verdict proves and what it does not.
  Assurance assurance = Assurance::kSelfSigned;

  std::optional<Event> event;  // Nothing if the log's first line is unusable.
  bool closed = false;         // Whether the log has a closing line.
  std::uint64_t games = 0;
  // Recomputed from the sound games, best first. They are provisional unless the verdict is
  // `valid` or `untrusted`.
  std::vector<Standing> standings;

  std::vector<Finding> findings;  // By line. Of very many, only some are listed.
  std::uint64_t findings_total = 0;
  std::vector<Receipt> receipts;      // In the order in which they were added.
  std::vector<Missed> missed;         // The policy's requirements that the log does not meet.
  std::optional<PublicKey> at_fault;  // The event's key, if a receipt proves its fault.
};

// One audit of one log. It does no I/O and starts no thread. It does not keep the log, only about
// 32 bytes for each game. A bad log or receipt never makes it throw; a call out of order throws
// std::logic_error.
class LogAudit {
 public:
  // `games` must outlive the audit. Only `referee` and `event` of the policy apply.
  explicit LogAudit(const Registry& games, Policy policy = {});
  explicit LogAudit(const Registry&& games, Policy policy = {}) = delete;
  LogAudit(LogAudit&& other) noexcept;
  LogAudit& operator=(LogAudit&& other) noexcept;
  ~LogAudit();

  // A start line, replay file or code that a player kept, which the log must agree with. `name` is
  // what the report calls it. Call this before the first feed().
  void add_receipt(std::string name, std::string_view text);
  // The next piece of the log, of any size, in UTF-8 or UTF-16. Unpack a gzip file first.
  void feed(std::string_view bytes);
  // Call this once, after the last piece.
  AuditReport finish();

 private:
  class State;
  State& state();

  std::unique_ptr<State> state_;
};

}  // namespace playproof
