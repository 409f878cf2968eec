// Follows a log line by line, and finds what no single line shows. The log's writer keeps one too,
// so that what it closes with is what an audit expects.
#pragma once

#include <set>

#include "libverify/crypto/crypto.hpp"
#include "libverify/event/receipts.hpp"
#include "libverify/event/slots.hpp"
#include "libverify/event/standings.hpp"

namespace playproof {

struct Audit {
  static constexpr std::size_t kMostFindings = 1000;

  Verdict verdict = Verdict::kValid;
  std::string reason;
  std::string message;
  Assurance assurance = Assurance::kSelfSigned;
  std::optional<Event> event;  // Nothing if the manifest is unusable.
  bool closed = false;
  std::uint64_t games = 0;
  std::uint64_t unused_slots = 0;
  std::vector<Standing> standings;  // Recomputed from the sound games.
  std::vector<Finding> findings;
  std::uint64_t findings_total = 0;
  std::vector<ReceiptResult> receipts;
  // The reader's requirements that it misses, which a worse verdict would otherwise hide.
  std::vector<std::pair<Reason, std::string>> missed;
};

std::string what_it_proves(const Audit& audit);

class Auditor {
 public:
  // Takes the log's first line.
  Auditor(std::string_view first_line, std::size_t number, const Registry& games,
          const std::vector<Receipt>& receipts = {});

  // Nothing if the manifest is unusable.
  const Event* event() const { return audit_.event ? &*audit_.event : nullptr; }
  void add(const LogLine& line);
  void add(Finding finding);
  // The result so far. Only `referee` and `event` of the policy apply.
  Audit result(const Policy& policy = {}) const;

  // For the writer.
  void stop_checking_deals() { deals_.reset(); }
  const Slots& slots() const { return slots_; }
  const Standings& standings() const { return *standings_; }
  bool closed() const { return audit_.closed; }
  // The lines on which the unfinished games began.
  std::set<std::size_t> open_start_lines() const;
  // All but the master secret, the time and the signature.
  Closing expected_closing() const;

 private:
  struct OpenGame {
    Digest header_digest;
    std::size_t line;
    bool counts;
  };

  bool begin_slot(const LogLine& line);
  void add_start(const LogLine& line);
  void add_game(const LogLine& line);
  bool end_refereed_game(const LogLine& line);
  void add_closing(const Closing& closing, std::size_t line);
  void check_deals(const Closing& closing, std::size_t line);
  std::vector<Finding> missing_games(const std::vector<std::uint64_t>& unused) const;
  // With damage about, an absence may be its doing.
  Reason unless_damaged(Reason reason) const { return any_damage_ ? reason::kDamageGap : reason; }

  Audit audit_;
  std::optional<Standings> standings_;
  std::optional<Receipts> receipts_;
  std::optional<DealSpool> deals_{std::in_place};
  Hasher running_hash_{"log"};
  Slots slots_;
  std::map<std::uint64_t, OpenGame> open_;
  std::uint64_t previous_slot_ = 0;
  std::size_t last_line_ = 0;
  bool any_damage_ = false;
  bool just_damaged_ = false;
};

}  // namespace playproof
