// Follows a log line by line, and finds what no single line shows. The log's writer runs one too,
// so the closing line always matches what an audit computes.
#pragma once

#include <set>

#include "libverify/crypto/crypto.hpp"
#include "libverify/event/audit_result.hpp"
#include "libverify/event/conduct.hpp"
#include "libverify/event/deal_spool.hpp"
#include "libverify/event/member_audit.hpp"
#include "libverify/event/receipts.hpp"
#include "libverify/event/slots.hpp"
#include "libverify/event/standings.hpp"

namespace playproof {

class Auditor {
 public:
  // Takes the log's first line. Without a spool, memory grows by 32 bytes a game.
  Auditor(std::string_view first_line, std::size_t number, const Registry& games,
          const std::vector<Receipt>& receipts = {}, std::unique_ptr<Spool> spool = {});

  // Nothing if the manifest is unusable.
  const Event* event() const { return audit_.event ? &*audit_.event : nullptr; }
  void add(const LogLine& line);
  void add(Finding finding);
  // After too many faulty lines, or for lack of the rules. It takes no more, so the caller should
  // stop reading.
  bool gave_up() const { return gave_up_; }
  // The result so far. Only `referee` and `event` of the policy apply.
  Audit result(const Policy& policy = {}) const;

  // For the writer.
  void stop_checking_deals() { deals_.reset(); }
  const Slots& slots() const { return slots_; }
  const Standings& standings() const { return *standings_; }
  bool closed() const { return audit_.closed; }
  // Without what result() works out at the end.
  const Audit& so_far() const { return audit_; }
  const Conduct& conduct() const { return *conduct_; }
  // These three are for a season.
  const Members& members() const { return members_->members(); }
  std::uint64_t member_lines() const { return members_->lines(); }
  const Digest& latest_digest() const { return latest_digest_; }
  // The lines on which the unfinished games began.
  std::set<std::size_t> open_start_lines() const;
  std::optional<std::size_t> open_start_line(std::uint64_t slot) const {
    return open_.contains(slot) ? std::optional(open_.at(slot).line) : std::nullopt;
  }
  // All but the master secret, the time and the signature.
  Closing expected_closing() const;

 private:
  struct OpenGame {
    Digest header_digest;
    std::size_t line;
    bool counts;
    std::optional<Entrant> player;
  };

  void follow(const LogLine& line);
  void judge_conduct(const LogLine& line, const Entrant* member = nullptr);
  void add_void(const LogLine& line);
  void blame_key(std::vector<Finding> findings);
  bool begin_slot(const LogLine& line);
  void add_member(const LogLine& line, const Digest& after);
  bool is_by_member(const LogLine& line);
  std::vector<Finding> member_disorder(std::uint64_t signed_count, std::size_t end) const;
  void check_attempts(const LogLine& line);
  void add_start(const LogLine& line);
  void add_game(const LogLine& line);
  bool end_refereed_game(const LogLine& line);
  void add_closing(const LogLine& last);
  void check_deals(const Closing& closing, std::size_t line);
  std::vector<Finding> missing_games(const std::vector<std::uint64_t>& unused) const;
  // A game may be missing only because its line was damaged.
  Reason unless_damaged(Reason reason) const { return any_damage_ ? gap_reason() : reason; }
  Finding unless_damaged(const Finding& finding) const;
  // A gap is no graver than the line that may have caused it.
  Reason gap_reason() const {
    return {reason::kDamageGap.word, only_unsupported_ ? Verdict::kUnsupported : Verdict::kDamaged};
  }

  Audit audit_;
  std::optional<Standings> standings_;
  std::optional<MemberAudit> members_;
  std::optional<Conduct> conduct_;  // Of a referee.
  std::size_t irregularities_ = 0;
  std::set<KeyBytes> heirs_;  // New keys of members who had used attempts in this event.
  std::optional<Receipts> receipts_;
  std::optional<DealSpool> deals_;
  Hasher running_hash_{"log"};
  Digest latest_digest_{};
  Slots slots_;
  std::map<std::uint64_t, OpenGame> open_;
  std::uint64_t previous_slot_ = 0;
  std::size_t last_line_ = 0;
  std::size_t bad_lines_ = 0;
  std::size_t bad_costly_lines_ = 0;
  bool gave_up_ = false;
  bool any_damage_ = false;
  bool only_unsupported_ = true;  // Of the lines that could not be read.
  bool just_damaged_ = false;
};

}  // namespace playproof
