// What a member's page works out from a season's logs.
#include "common/text.hpp"
#include "tools/api/reading.hpp"
#include "tools/api/season_seat.hpp"

namespace playproof::api {

using nlohmann::json;

namespace {

// The earliest first.
std::vector<std::string> names_of(const Entrant& member) {
  std::vector<std::string> names = member.former_names;
  names.push_back(member.name);
  return names;
}

class SeasonCheck final : public Reading, CheckOutput {
 public:
  // Takes the logs' `files`, the `referee` and the `season` that are pinned, the browser's `keys`
  // with the current one first, and the `receipts` that it kept, manifests among them.
  SeasonCheck(const json& request, PageStyle style)
      : style_(std::move(style)),
        season_(request.at("season").get<std::string>()),
        check_({.reads = CheckPlan::Reads::kLogs,
                .requirements = {.referees = {Source::typed({}, request.at("referee"))},
                                 .receipts = sources_in(&request.at("receipts"))},
                .inputs = sources_in(&request.at("files")),
                .see = [this](const std::string& log, const LogLine& line) { index(log, line); }},
               *style_.catalogue, {}, intake(), *this) {
    for (const json& key : request.at("keys"))
      keys_.push_back(PublicKey::parse(key.get<std::string>()));
  }

  std::string result() override { return json_text(result_); }

 private:
  struct OwnGame {
    KeyBytes key{};
    std::size_t start_line = 0;
    std::size_t end_line = 0;
    bool ends_in_void_line = false;
  };
  // Where a log has its games, so that the page can cut one out.
  struct Index {
    // By the player's name at the time, the score, and whether it was a win.
    std::map<std::tuple<std::string, Score, bool>, std::size_t> finished;
    std::map<std::uint64_t, OwnGame> own;  // By slot.
  };

  void notice(const Notice& /*notice*/) override {}
  void unread(const Source& /*file*/, const Message& why) override { throw Mistake(why); }
  void add_log(const Source& /*file*/, AuditedLog&& log) override {
    indexes_.try_emplace(log.source);
    logs_.push_back(std::move(log));
  }
  void finish(const Requirements& required, const Survey& /*survey*/) override {
    result_ = season_view(required);
  }

  void index(const std::string& log, const LogLine& line);
  std::size_t best_line(const AuditedLog& log, const Standing& row) const;
  json event_data(const AuditedLog& log, const std::string& first_name) const;
  json member_data(const Members& members) const;
  json warnings(const SeasonAudit& season, const KeptFiles& files) const;
  json season_view(const Requirements& required);

  PageStyle style_;
  std::string season_;
  std::vector<PublicKey> keys_;
  std::vector<AuditedLog> logs_;
  std::map<std::string, Index> indexes_;
  json result_;
  Check check_;
};

void SeasonCheck::index(const std::string& log, const LogLine& line) {
  if (line.fault) return;
  Index& index = indexes_[log];
  if (const auto own = index.own.find(line.slot); line.is_void_line && own != index.own.end()) {
    own->second.end_line = line.number;
    own->second.ends_in_void_line = true;
  }
  if (!line.player || !line.player->key) return;
  if (line.ending && line.ending->kind == Ending::Kind::kFinished && !line.ending->scores.empty()) {
    const bool won = std::ranges::count(line.winners, std::size_t{0}) > 0;
    index.finished.emplace(std::tuple(line.player->name, line.ending->scores[0], won), line.number);
  }
  if (std::ranges::count(keys_, *line.player->key, &PublicKey::bytes) == 0) return;
  OwnGame& game = index.own[line.slot];
  game.key = *line.player->key;
  (line.ending ? game.end_line : game.start_line) = line.number;
}

// 0 for a member who finished no game.
std::size_t SeasonCheck::best_line(const AuditedLog& log, const Standing& row) const {
  const auto& finished = indexes_.at(log.source).finished;
  const Entrant* member = log.audit.members.known_as(row.name);
  if (!row.merit || member == nullptr) return 0;
  for (const bool won : {true, false}) {
    for (const std::string& name : names_of(*member)) {
      if (const auto found = finished.find({name, *row.merit, won}); found != finished.end())
        return found->second;
    }
  }
  return 0;
}

json SeasonCheck::event_data(const AuditedLog& log, const std::string& first_name) const {
  const Event& event = *log.audit.event;
  const Manifest& manifest = event.manifest();
  json data{{"log", log.source},
            {"id", to_hex(event.id())},
            {"position", manifest.season->position},
            {"name", printable(log.audit.title)},
            {"attempts", manifest.attempts},
            {"used", 0},
            {"closed", log.audit.closed},
            {"listing", audit_data(log.source, log.audit, style_)["listings"][0]},
            {"own", json::array()}};
  json& rows = data["listing"]["rows"];
  const Entrant* member = log.audit.members.known_as(first_name);
  for (std::size_t index = 0; index < log.audit.standings.size(); ++index) {
    const Standing& row = log.audit.standings[index];
    if (member != nullptr && row.name == member->name) data["used"] = row.games;
    if (index < rows.size()) rows[index]["line"] = best_line(log, row);
  }
  for (const auto& [slot, game] : indexes_.at(log.source).own) {
    data["own"].push_back({{"name", receipt_name(event.id(), slot)},
                           {"key", std::ranges::find(keys_, game.key, &PublicKey::bytes)->text()},
                           {"start", game.start_line},
                           {"end", game.end_line},
                           {"voided", game.ends_in_void_line}});
  }
  return data;
}

json SeasonCheck::member_data(const Members& members) const {
  json data{{"name", ""},
            {"key", ""},
            {"names", json::array()},
            {"removed", false},
            {"retired", json::array()}};
  for (const PublicKey& key : keys_) {
    if (members.retired().contains(key.bytes)) data["retired"].push_back(key.text());
    const Entrant* holder = members.holder_of(key.bytes);
    if (holder == nullptr || !data["key"].get<std::string>().empty()) continue;
    data["name"] = holder->name;
    data["key"] = key.text();
    data["names"] = names_of(*holder);
    data["removed"] = holder->membership != Membership::kActive;
  }
  return data;
}

json SeasonCheck::warnings(const SeasonAudit& season, const KeptFiles& files) const {
  using Status = ReceiptResult::Status;
  json said = json::array();
  const auto warn = [&](const std::string& source, const Message& problem) {
    said.push_back(style_.say(msg(
        "The logs do not agree with what this browser kept. {file}: {problem}. Save your receipts, "
        "and show them to the other members.",
        source, problem)));
  };
  if (season.events.empty()) {
    if (!files.manifests.empty()) warn(files.manifests.front().source, season.message);
    return said;
  }
  const std::size_t first_manifest = season.receipts.size() - files.manifests.size();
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

json SeasonCheck::season_view(const Requirements& required) {
  const SeasonAudit season = audit_season(std::move(logs_), required.kept.manifests);
  json data{{"part", season_data(season, style_)},
            {"events", json::array()},
            {"warnings", warnings(season, required.kept)},
            {"member", member_data({})}};
  if (season.events.empty()) return data;
  if (!season.manifest().key.same_key(*required.policy.referee) ||
      to_hex(season.manifest().season->id) != season_) {
    throw Mistake(
        msg("the logs at this address are not of this season and its referee; tell the "
            "moderator"));
  }
  const Members& members = season.events.back().audit.members;
  data["member"] = member_data(members);
  const json own_names = data["member"]["names"];
  const std::string first_name = own_names.empty() ? "" : own_names[0].get<std::string>();
  json& rows = data["part"]["listings"][0]["rows"];
  std::map<std::string, std::size_t> row_of;
  for (std::size_t index = 0; index < rows.size(); ++index) {
    row_of[season.standings[index].name] = index;
    rows[index]["games"] = json::array();
  }
  for (const AuditedLog& log : season.events) {
    for (const Standing& row : log.audit.standings) {
      const Entrant* member = members.known_as(row.name);
      const auto place = row_of.find(member != nullptr ? member->name : row.name);
      if (const std::size_t line = best_line(log, row); line != 0 && place != row_of.end())
        rows[place->second]["games"].push_back({{"event", data["events"].size()}, {"line", line}});
    }
    data["events"].push_back(event_data(log, first_name));
  }
  return data;
}

}  // namespace

std::unique_ptr<Reading> season_check(const json& request, PageStyle style) {
  return std::make_unique<SeasonCheck>(request, std::move(style));
}

}  // namespace playproof::api
