#include "tools/web/season_check.hpp"

#include "common/text.hpp"
#include "tools/web/season_seat.hpp"

namespace playproof::web {

using nlohmann::json;

SeasonCheck::SeasonCheck(const json& request, PageStyle style)
    : style_(std::move(style)),
      policy_{.referee = PublicKey::parse(request.at("referee").get<std::string>())},
      season_(request.at("season").get<std::string>()) {
  for (const json& key : request.at("keys"))
    keys_.push_back(PublicKey::parse(key.get<std::string>()));
  for (const auto& [list, kind] : {std::pair("receipts", Item::Kind::kReplay),
                                   std::pair("manifests", Item::Kind::kManifest)}) {
    for (const json& kept : request.at(list)) {
      kept_.add({.kind = kind, .file = kept.at("source"), .text = kept.at("line")},
                style_.catalogue->games());
    }
  }
}

void SeasonCheck::open(std::string name) {
  name_ = std::move(name);
  indexes_[name_] = {};
  log_.emplace(style_.catalogue->games(), kept_.receipts,
               [this](const LogLine& line) { note(line); });
}

void SeasonCheck::note(const LogLine& line) {
  if (line.fault || !line.player || !line.player->key) return;
  Index& index = indexes_[name_];
  if (line.ending && line.ending->kind == Ending::Kind::kFinished && !line.ending->scores.empty())
    index.finished.emplace(std::pair(line.player->name, line.ending->scores[0]), line.number);
  if (std::ranges::count(keys_, *line.player->key, &PublicKey::bytes) == 0) return;
  OwnGame& game = index.own[line.slot];
  game.key = *line.player->key;
  (line.ending ? game.end_line : game.start_line) = line.number;
}

void SeasonCheck::close() {
  logs_.push_back({name_, log_->finish().result(policy_)});
  log_.reset();
}

// 0 for a member who finished no game.
std::size_t SeasonCheck::best_line(const AuditedLog& log, const Standing& row) const {
  const auto& finished = indexes_.at(log.source).finished;
  const auto found = row.merit ? finished.find({row.name, *row.merit}) : finished.end();
  return found == finished.end() ? 0 : found->second;
}

json SeasonCheck::event_data(const AuditedLog& log, const std::string& member) const {
  const Event& event = *log.audit.event;
  const Manifest& manifest = event.manifest();
  json data{{"log", log.source},
            {"id", to_hex(event.id())},
            {"position", manifest.season->position},
            {"name", printable(manifest.name)},
            {"attempts", manifest.attempts},
            {"used", 0},
            {"closed", log.audit.closed},
            {"listing", audit_data(log.source, log.audit, style_)["listings"][0]},
            {"own", json::array()}};
  json& rows = data["listing"]["rows"];
  for (std::size_t index = 0; index < log.audit.standings.size(); ++index) {
    const Standing& row = log.audit.standings[index];
    if (row.name == member) data["used"] = row.games;
    if (index < rows.size()) rows[index]["line"] = best_line(log, row);
  }
  for (const auto& [slot, game] : indexes_.at(log.source).own) {
    data["own"].push_back({{"name", receipt_name(event.id(), slot)},
                           {"key", std::ranges::find(keys_, game.key, &PublicKey::bytes)->text()},
                           {"start", game.start_line},
                           {"end", game.end_line}});
  }
  return data;
}

json SeasonCheck::member_data(const Members& members) const {
  json data{{"name", ""}, {"key", ""}, {"retired", json::array()}};
  for (const PublicKey& key : keys_) {
    if (members.retired().contains(key.bytes)) data["retired"].push_back(key.text());
    const Entrant* holder = members.holder_of(key.bytes);
    if (holder == nullptr || !data["key"].get<std::string>().empty()) continue;
    data["name"] = holder->name;
    data["key"] = key.text();
  }
  return data;
}

json SeasonCheck::warnings(const SeasonAudit& season) const {
  using Status = ReceiptResult::Status;
  json said = json::array();
  const auto warn = [&](const std::string& source, const Message& problem) {
    said.push_back(style_.say(msg(
        "The logs do not agree with what this browser kept. {file}: {problem}. Save your receipts, "
        "and show them to the other members.",
        source, problem)));
  };
  if (season.events.empty()) {
    if (!kept_.manifests.empty()) warn(kept_.manifests.front().source, season.message);
    return said;
  }
  const std::size_t first_manifest = season.receipts.size() - kept_.manifests.size();
  for (std::size_t index = 0; index < season.receipts.size(); ++index) {
    const ReceiptResult& kept = season.receipts[index];
    // A game may not be in the latest log yet. But a manifest comes from a log that exists, and an
    // earlier event is over even if its closing line is withheld.
    const auto is_cut_from = [&](const AuditedLog& earlier) {
      return earlier.audit.receipts.at(index).status == Status::kNotYet;
    };
    const bool is_overdue =
        kept.status == Status::kNotYet &&
        (index >= first_manifest ||
         std::ranges::any_of(std::span(season.events).first(season.events.size() - 1),
                             is_cut_from));
    if (kept.status == Status::kMissing || kept.status == Status::kContradicted || is_overdue)
      warn(kept.source, kept.message);
  }
  return said;
}

json SeasonCheck::finish() {
  const SeasonAudit season = audit_season(std::move(logs_), kept_.manifests);
  json data{{"part", season_data(season, style_)},
            {"events", json::array()},
            {"warnings", warnings(season)},
            {"member", member_data({})}};
  if (season.events.empty()) return data;
  if (!season.manifest().key.same_key(*policy_.referee) ||
      to_hex(season.manifest().season->id) != season_) {
    throw Mistake(
        msg("the logs at this address are not of this season and its referee; tell the "
            "moderator"));
  }
  data["member"] = member_data(season.events.back().audit.members);
  json& rows = data["part"]["listings"][0]["rows"];
  std::map<std::string, std::size_t> row_of;
  for (std::size_t index = 0; index < rows.size(); ++index) {
    row_of[season.standings[index].name] = index;
    rows[index]["games"] = json::array();
  }
  for (const AuditedLog& log : season.events) {
    for (const Standing& row : log.audit.standings) {
      const auto place = row_of.find(row.name);
      if (const std::size_t line = best_line(log, row); line != 0 && place != row_of.end())
        rows[place->second]["games"].push_back({{"event", data["events"].size()}, {"line", line}});
    }
    data["events"].push_back(event_data(log, data["member"]["name"]));
  }
  return data;
}

}  // namespace playproof::web
