#include "tools/kit/host/tables.hpp"

#include "libverify/event/season_table.hpp"
#include "libverify/json/json_writer.hpp"
#include "tools/kit/view/look.hpp"

namespace playproof {
namespace {

JsonObject table_row(std::size_t rank, const std::string& name, const KeyBytes& key,
                     Membership membership) {
  JsonObject row;
  row.json("rank", rank == 0 ? "null" : cat(rank)).text("name", name);
  row.text("key_ends", key_ending(key));
  if (membership != Membership::kActive) row.json("removed", "true");
  if (membership == Membership::kDisqualified) row.json("disqualified", "true");
  return row;
}

bool has_not_played(const Standing& row) {
  return row.games == 0 && row.voided == 0;
}

}  // namespace

std::string event_table_json(const Manifest& event, std::vector<Standing> rows,
                             const Members& today) {
  std::erase_if(rows, has_not_played);
  for (Standing& row : rows) {
    if (const Entrant* member = today.known_as(row.name)) {
      row.name = member->name;
      row.membership = member->membership;
    }
  }
  std::stable_partition(
      rows.begin(), rows.end(),
      std::mem_fn(&Standing::has_place));  // NOLINT(modernize-use-ranges): old libc++.
  const std::vector<std::size_t> ranks = ranks_of(rows, event.scoring);
  std::size_t place = 0;
  const auto row_json = [&](const Standing& row) {
    const std::size_t rank = ranks[place++];
    JsonObject object = table_row(row.has_place() ? rank : 0, row.name, *row.key, row.membership);
    object.number("attempts", row.games).number("wins", row.wins);
    object.number("abandoned", row.forfeits).number("voided", row.voided);
    if (row.merit) object.text("best", format_score(*row.merit));
    if (event.scoring == Scoring::kWins) object.text("tiebreak", format_score(row.tiebreak));
    if (row.best_slot != 0) object.number("game", row.best_slot);
    return object.close();
  };
  JsonObject table;
  table.number("position", event.season->position).text("scoring", scoring_name(event.scoring));
  return table.json("rows", json_list(rows, row_json)).close();
}

std::string season_table_json(const std::vector<SeasonAudit::Row>& rows) {
  return json_list(rows, [](const SeasonAudit::Row& member) {
    JsonObject row =
        table_row(member.points > 0 ? member.rank : 0, member.name, member.key, member.membership);
    if (member.key_replaced) row.json("key_replaced", "true");
    row.number("points", member.points);
    row.json("by_event", json_list(member.placings, [](auto& each) { return each.points; }));
    return row.close();
  });
}

std::string RefereesTables::tag() const {
  return cat(ledger_->position(), '-', ledger_->lines(), '-');
}

const std::vector<Standing>& RefereesTables::standings_of(std::uint64_t event) {
  const auto [kept, is_new] = standings_.try_emplace(event);
  if (is_new) {
    kept->second = ledger_->standings_of(event);
    std::erase_if(kept->second, has_not_played);
    kept->second.shrink_to_fit();
  }
  return kept->second;
}

std::shared_ptr<const std::string> RefereesTables::json(std::uint64_t event) {
  const std::vector<Manifest>& events = ledger_->outlines();
  if (tag_ != tag()) {
    tag_ = tag();
    standings_.erase(std::exchange(latest_, ledger_->position()));
    std::vector<EventResult> results;
    results.reserve(events.size());
    for (const Manifest& each : events)
      results.push_back({&each, &ledger_->members(), &standings_of(each.season->position)});
    season_ = events.empty() ? "[]" : season_table_json(season_table(results));
    last_answer_ = {};
  }
  if (!last_answer_.second || last_answer_.first != event) {
    JsonObject object;
    object.json("season", season_);
    if (event >= 1 && event <= events.size()) {
      object.json("event", event_table_json(events[static_cast<std::size_t>(event - 1)],
                                            standings_of(event), ledger_->members()));
    }
    last_answer_ = {event, std::make_shared<const std::string>(object.close() + '\n')};
  }
  return last_answer_.second;
}

}  // namespace playproof
