#include "libverify/event/season_table.hpp"

#include <algorithm>
#include <utility>

namespace playproof {
namespace {

// `all-time-1`: only the events with the latest one's rules count.
std::vector<SeasonAudit::Row> all_time_table(const std::vector<EventResult>& events,
                                             const std::vector<SeasonAudit::Row>& earlier) {
  const Manifest& latest = *events.back().manifest;
  const auto is_above = [&](const SeasonAudit::Row& one, const SeasonAudit::Row& other) {
    return ranks_above(one.best, other.best, latest.scoring);
  };
  std::vector<SeasonAudit::Row> rows;
  std::map<const Entrant*, std::size_t> row_of;
  const auto offer = [&](const Standing& standing, std::uint64_t position) {
    const Entrant* member = events.back().members->known_as(standing.name);
    if (member == nullptr || !standing.has_place() ||
        member->membership == Membership::kDisqualified)
      return;
    SeasonAudit::Row row{0,       member->name, *member->key,       member->key_replaced,
                         0,       {},           member->membership, standing,
                         position};
    const auto [place, is_new] = row_of.emplace(member, rows.size());
    if (is_new) {
      rows.push_back(std::move(row));
    } else if (is_above(row, rows[place->second])) {
      rows[place->second] = std::move(row);
    }
  };
  for (const SeasonAudit::Row& row : earlier) offer(row.best, row.best_event);
  for (const EventResult& event : events) {
    if (event.manifest->rules != latest.rules) continue;
    for (const Standing& standing : *event.standings)
      offer(standing, event.manifest->season->position);
  }
  std::ranges::stable_sort(rows, is_above);
  for (std::size_t place = 0; place < rows.size(); ++place)
    rows[place].rank =
        place > 0 && !is_above(rows[place - 1], rows[place]) ? rows[place - 1].rank : place + 1;
  return rows;
}

}  // namespace

std::uint64_t points_for(std::size_t rank) {
  constexpr std::array<std::uint64_t, 4> kFirst{100, 80, 65, 55};
  constexpr std::size_t kLastRank = 54;  // From 50 for the fifth, one fewer for each rank.
  return rank <= kFirst.size() ? kFirst.at(rank - 1) : 1 + kLastRank - std::min(rank, kLastRank);
}

std::vector<SeasonAudit::Row> season_table(const std::vector<EventResult>& events,
                                           const std::vector<SeasonAudit::Row>& earlier) {
  if (events.back().manifest->season->is_board) return all_time_table(events, earlier);
  std::vector<SeasonAudit::Row> rows;
  std::map<std::string, std::size_t> row_of;  // By first name.
  const Members* listed = nullptr;
  for (const EventResult& event : events) {
    if (std::exchange(listed, event.members) == event.members) continue;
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
