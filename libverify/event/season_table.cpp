#include "libverify/event/season_table.hpp"

#include <algorithm>

namespace playproof {

std::uint64_t points_for(std::size_t rank) {
  constexpr std::array<std::uint64_t, 4> kFirst{100, 80, 65, 55};
  constexpr std::size_t kLastRank = 54;  // From 50 for the fifth, one fewer for each rank.
  return rank <= kFirst.size() ? kFirst.at(rank - 1) : 1 + kLastRank - std::min(rank, kLastRank);
}

std::vector<SeasonAudit::Row> season_table(const std::vector<EventResult>& events) {
  std::vector<SeasonAudit::Row> rows;
  std::map<std::string, std::size_t> row_of;  // By first name.
  for (const EventResult& event : events) {
    for (const Entrant& member : event.members->list()) {
      const auto [place, is_new] = row_of.emplace(member.first_name(), rows.size());
      if (is_new) rows.push_back({.placings = std::vector<SeasonAudit::Placing>(events.size())});
      SeasonAudit::Row& row = rows[place->second];
      row.name = member.name;
      row.key = *member.key;
      row.key_replaced = row.key_replaced || member.key_replaced;
      row.membership = member.membership;
    }
  }
  for (std::size_t event = 0; event < events.size(); ++event) {
    const EventResult& result = events[event];
    const auto row_for = [&](const Standing& standing) -> SeasonAudit::Row& {
      return rows[row_of.at(result.members->known_as(standing.name)->first_name())];
    };
    // A disqualification covers the earlier events too, so the others move up in them.
    std::vector<Standing> placed = *result.standings;
    std::erase_if(placed, [&](const Standing& standing) {
      return !standing.has_place() || row_for(standing).membership == Membership::kDisqualified;
    });
    const std::vector<std::size_t> ranks = ranks_of(placed, result.manifest->scoring);
    for (std::size_t place = 0; place < placed.size(); ++place) {
      SeasonAudit::Row& row = row_for(placed[place]);
      row.placings[event] = {ranks[place], points_for(ranks[place])};
      row.points += row.placings[event].points;
    }
  }
  std::ranges::stable_sort(rows, std::greater(), &SeasonAudit::Row::points);
  const bool ranks_everyone = events.back().manifest->version < 3;
  for (std::size_t place = 0; place < rows.size() && (rows[place].points > 0 || ranks_everyone);
       ++place) {
    const bool tied = place > 0 && rows[place].points == rows[place - 1].points;
    rows[place].rank = tied ? rows[place - 1].rank : place + 1;
  }
  return rows;
}

}  // namespace playproof
