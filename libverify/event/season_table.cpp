#include "libverify/event/season_table.hpp"

#include <algorithm>

namespace playproof {

std::uint64_t points_for(std::size_t rank) {
  constexpr std::array<std::uint64_t, 4> kFirst{100, 80, 65, 55};
  constexpr std::size_t kLastRank = 54;  // From 50 for the fifth, one fewer for each rank.
  return rank <= kFirst.size() ? kFirst.at(rank - 1) : 1 + kLastRank - std::min(rank, kLastRank);
}

std::vector<SeasonAudit::Row> season_table(const std::vector<AuditedLog>& events) {
  std::vector<SeasonAudit::Row> rows;
  std::map<std::string, std::size_t> row_of;
  for (std::size_t event = 0; event < events.size(); ++event) {
    const Audit& audit = events[event].audit;
    for (const Entrant& member : audit.members.list()) {
      const auto [place, is_new] = row_of.emplace(member.name, rows.size());
      if (is_new) rows.push_back({.name = member.name});
      SeasonAudit::Row& row = rows[place->second];
      row.key = *member.key;
      row.key_replaced = row.key_replaced || member.key_replaced;
      row.placings.resize(events.size());
    }
    const std::vector<std::size_t> ranks = ranks_of(audit);
    for (std::size_t place = 0; place < ranks.size() && audit.standings[place].merit; ++place) {
      SeasonAudit::Row& row = rows[row_of.at(audit.standings[place].name)];
      row.placings[event] = {ranks[place], points_for(ranks[place])};
      row.points += row.placings[event].points;
    }
  }
  std::ranges::stable_sort(rows, std::greater(), &SeasonAudit::Row::points);
  for (std::size_t place = 0; place < rows.size(); ++place) {
    const bool tied = place > 0 && rows[place].points == rows[place - 1].points;
    rows[place].rank = tied ? rows[place - 1].rank : place + 1;
  }
  return rows;
}

}  // namespace playproof
