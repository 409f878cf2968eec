// Follows who may play through a season's log, for its Auditor.
#pragma once

#include "libverify/event/log_line.hpp"

namespace playproof {

class MemberAudit {
 public:
  explicit MemberAudit(const Manifest& manifest) : members_(manifest) {}

  const Members& members() const { return members_; }
  std::uint64_t lines() const { return numbers_.size(); }

  // Takes a member line, which has come after the line with this digest. The members change only
  // if it has no fault of its own and there is no finding.
  std::optional<Finding> take(const LogLine& line, const Digest& after);
  // For a start line or a game.
  std::optional<Finding> check_player(const LogLine& line) const;
  // The member lines that are missing, or else those that are out of place. `signed_count` is the
  // closing line's, and `end` is the log's last line.
  std::vector<Finding> disorder(std::uint64_t signed_count, std::size_t end) const;

 private:
  Members members_;
  std::map<std::uint64_t, std::size_t> numbers_;  // The line that has each.
  std::vector<Finding> moved_;
};

}  // namespace playproof
