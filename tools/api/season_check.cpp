#include "tools/api/season_check.hpp"

#include "common/text.hpp"
#include "libverify/record/canonical.hpp"
#include "tools/api/reading.hpp"
#include "tools/api/season_seat.hpp"
#include "tools/kit/host/tables.hpp"

namespace playproof::api {

using nlohmann::json;

SeasonCheck::SeasonCheck(const json& request, PageStyle style)
    : style_(std::move(style)),
      referee_(PublicKey::parse(request.at("referee").get<std::string>())),
      season_(request.at("season").get<std::string>()) {
  Intake intake;
  const auto keep = [this](const Item& item) { kept_.add(item, style_.catalogue->games()); };
  for (const Source& receipt : sources_in(&request.at("receipts")))
    intake.read(items_in(receipt, *style_.catalogue, {keep, [](const Notice&) {}, {}, true}));
  intake.next();
}

std::string SeasonCheck::answer(std::string_view ask, const json& request, std::string_view bytes) {
  if (ask == "season") return "{}";
  if (ask == "season-result") return result(request);
  if (ask == "season-begin") logs_.erase(request.at("log"));
  Log& log = logs_[request.at("log")];
  json state = json::object();
  if (ask == "season-feed") state["memory"] = feed(log, bytes);
  if (ask == "season-recall") recall(log, bytes);
  const Audit* audit = log.auditor ? &log.auditor->so_far() : nullptr;
  const bool is_sound = audit != nullptr && audit->findings_total == 0;
  state["sound"] = is_sound;
  // Under a master secret the deals are checked only at the close, and no gist holds one.
  const bool is_own = is_sound && is_pinned(audit->event->manifest());
  state["keeps"] = is_own && (audit->closed || !audit->event->manifest().has_master());
  if (is_own && audit->closing) state["closing"] = to_hex(*audit->closing);
  return json_text(state);
}

bool SeasonCheck::is_pinned(const Manifest& manifest) const {
  return manifest.season && manifest.key.same_key(referee_) &&
         to_hex(manifest.season->id) == season_;
}

void SeasonCheck::begin(Log& log, std::string_view manifest) const {
  log.auditor.emplace(manifest, ++log.lines, style_.catalogue->games(), kept_.receipts);
}

void SeasonCheck::add(Log& log, LogLine line) {
  line.number = ++log.lines;
  log.auditor->add(line);
  if (line.fault || (!line.player && !line.is_void_line)) return;
  Game& game = log.games[line.slot];
  if (line.player) game.player = line.player->name;
  if (!line.ending) return;
  game.ending = line.ending->kind;
  game.won = std::ranges::count(line.winners, std::size_t{0}) > 0;
  if (!line.ending->scores.empty()) game.score = line.ending->scores[0];
}

std::string SeasonCheck::feed(Log& log, std::string_view text) const {
  ByteWriter memory;
  if (log.splitter.gave_up()) return {};
  log.splitter.feed(text);
  while (const auto next = log.splitter.next()) {
    if (!log.auditor) {
      begin(log, *next);
      memory.text(*next);
    } else if (!log.auditor->gave_up()) {
      const Event* event = log.auditor->event();
      LogLine line = check_line(*next, log.lines + 1, event, style_.catalogue->games());
      if (!line.fault && event != nullptr && is_pinned(event->manifest()))
        memory.text(gist_of(line, *next, *event));
      add(log, std::move(line));
    }
  }
  if (log.splitter.gave_up() && log.auditor) log.auditor->add(endless_line(log.lines + 1));
  return to_base64(memory.bytes());
}

void SeasonCheck::recall(Log& log, std::string_view memory) const {
  for (ByteReader in(bytes_of(memory)); !in.at_end();) {
    const std::string gist = in.text();
    if (!log.auditor) {
      begin(log, gist);
      log.auditor->stop_checking_deals();
    } else if (const Event* event = log.auditor->event()) {
      add(log, line_of(gist, *event, style_.catalogue->games()));
    }
  }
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

// Under any name and key that the member has had.
json SeasonCheck::own_games(const SeasonAudit& season, const std::string& name) const {
  const Members& members = season.events.back().audit.members;
  const Entrant* member = members.known_as(name);
  json own = json::array();
  for (const AuditedLog& log : season.events) {
    const Event& event = *log.audit.event;
    for (const auto& [slot, game] : logs_.at(log.source).games) {
      if (member == nullptr || (game.player != member->name &&
                                std::ranges::count(member->former_names, game.player) == 0))
        continue;
      json& listed = own.emplace_back(json{{"name", receipt_name(event.id(), slot)},
                                           {"position", event.manifest().season->position},
                                           {"slot", slot},
                                           {"won", game.won}});
      if (game.ending) listed["ending"] = ending_name(*game.ending);
      if (game.score) listed["score"] = format_score(*game.score);
    }
  }
  return own;
}

std::string SeasonCheck::result(const json& request) const {
  std::vector<AuditedLog> logs;
  for (const auto& [name, log] : logs_) {
    const Auditor empty("", 1, style_.catalogue->games(), kept_.receipts);
    logs.push_back({name, (log.auditor ? *log.auditor : empty).result({.referee = referee_})});
  }
  const SeasonAudit season = audit_season(std::move(logs), kept_.manifests);
  json data{{"part", season_data(season, style_)},
            {"warnings", warnings(season)},
            {"manifests", json::array()},
            {"own", json::array()}};
  if (season.events.empty()) return json_text(data);
  if (!is_pinned(season.manifest())) {
    throw Mistake(
        msg("the logs at this address are not of this season and its referee; tell the "
            "moderator"));
  }
  data["part"]["listings"][0]["rows"] = json::array();  // The table has them.
  data["ended"] = season.ended;
  data["own"] = own_games(season, request.value("name", ""));
  const Members& members = season.events.back().audit.members;
  const std::string key = request.value("key", "");
  data["retired"] = !key.empty() && members.retired().contains(PublicKey::parse(key).bytes);
  std::string tables = cat(R"({"season":)", season_table_json(season.standings));
  for (const AuditedLog& log : season.events) {
    const Manifest& manifest = log.audit.event->manifest();
    // A long one would fill the browser, so it is kept only by those who play in its event.
    if (const std::string line = write_manifest(manifest); line.size() < 32768)
      data["manifests"].push_back({{"name", to_hex(log.audit.event->id())}, {"line", line}});
    if (manifest.season->position != request.value("event", std::uint64_t{0})) continue;
    tables += cat(R"(,"event":)", event_table_json(manifest, log.audit.standings, members));
    data["eventNotes"] = audit_data(log.source, log.audit, style_)["listings"][0]["note"];
  }
  return cat(R"({"tables":)", tables, "},", json_text(data).substr(1));
}

}  // namespace playproof::api
