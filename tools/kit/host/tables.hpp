// A season's tables as JSON. The server's word and what a page has audited have the same shape,
// which docs/protocol.md gives.
#pragma once

#include "libverify/event/season_audit.hpp"
#include "tools/kit/host/ledger.hpp"

namespace playproof {

// With the names and the disqualifications of today. Only those who have played are in it.
std::string event_table_json(const Manifest& event, std::vector<Standing> rows,
                             const Members& today);
std::string season_table_json(const std::vector<SeasonAudit::Row>& rows);

// The tables by the ledger's own count.
class RefereesTables {
 public:
  explicit RefereesTables(const Ledger& ledger) : ledger_(&ledger) {}
  // The season's table, and that event's. It is made again only after the ledger has grown.
  std::shared_ptr<const std::string> json(std::uint64_t event);
  std::string tag() const;

 private:
  const std::vector<Standing>& standings_of(std::uint64_t event);
  std::vector<SeasonAudit::Row> season_rows();

  const Ledger* ledger_;
  std::vector<SeasonAudit::Row> board_;
  std::pair<std::uint64_t, std::size_t> board_edition_;  // The event, and its amendments.
  std::string tag_;
  std::map<std::uint64_t, std::vector<Standing>> standings_;
  std::uint64_t latest_ = 0;  // The event whose standings may have changed since.
  std::string season_;
  std::pair<std::uint64_t, std::shared_ptr<const std::string>> last_answer_;
};

}  // namespace playproof
