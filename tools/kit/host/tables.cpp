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

constexpr std::size_t kMostOpenRows = 1000;

void keep_those_to_show(std::vector<Standing>& rows, const Manifest& event) {
  std::erase_if(rows, [](const Standing& row) { return row.games == 0 && row.voided == 0; });
  if (event.season->is_board && rows.size() > kMostOpenRows) rows.resize(kMostOpenRows);
}

}  // namespace

std::string event_table_json(const Manifest& event, std::vector<Standing> rows,
                             const Members& today) {
  keep_those_to_show(rows, event);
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
  const std::size_t shown =
      !rows.empty() && rows[0].best.merit ? std::min(rows.size(), kMostOpenRows) : rows.size();
  return json_list(std::span(rows).first(shown), [](const SeasonAudit::Row& member) {
    JsonObject row = table_row(member.points > 0 || member.best.merit ? member.rank : 0,
                               member.name, member.key, member.membership);
    if (member.key_replaced) row.json("key_replaced", "true");
    if (member.best.merit)
      return row.text("best", format_score(*member.best.merit))
          .number("event", member.best_event)
          .number("game", member.best.best_slot)
          .close();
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
    keep_those_to_show(kept->second, ledger_->outlines().at(static_cast<std::size_t>(event - 1)));
    kept->second.shrink_to_fit();
  }
  return kept->second;
}

std::vector<SeasonAudit::Row> RefereesTables::season_rows() {
  const auto result_of = [this](const Manifest& event) {
    return EventResult{&event, &ledger_->everyone(), &standings_of(event.season->position)};
  };
  const Manifest& latest = ledger_->outlines().back();
  // A board has very many games, and only its latest week changes with each.
  const std::pair edition(ledger_->position(), ledger_->auditor().so_far().amendments.size());
  if (latest.season->is_board && std::exchange(board_edition_, edition) == edition) {
    board_ = season_table({result_of(latest)}, board_);
  } else {
    std::vector<EventResult> results;
    for (const Manifest& event : ledger_->outlines()) results.push_back(result_of(event));
    if (!latest.season->is_board) return season_table(results);
    board_ = season_table(results);
  }
  board_.resize(std::min(board_.size(), kMostOpenRows));
  return board_;
}

std::shared_ptr<const std::string> RefereesTables::json(std::uint64_t event) {
  const std::vector<Manifest>& events = ledger_->outlines();
  if (tag_ != tag()) {
    tag_ = tag();
    standings_.erase(std::exchange(latest_, ledger_->position()));
    season_ = events.empty() ? "[]" : season_table_json(season_rows());
    last_answer_ = {};
  }
  if (!last_answer_.second || last_answer_.first != event) {
    JsonObject object;
    object.json("season", season_);
    if (event >= 1 && event <= events.size()) {
      object.json("event", event_table_json(events[static_cast<std::size_t>(event - 1)],
                                            standings_of(event), ledger_->everyone()));
    }
    last_answer_ = {event, std::make_shared<const std::string>(object.close() + '\n')};
  }
  return last_answer_.second;
}

}  // namespace playproof
