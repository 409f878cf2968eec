// `verify` and `audit` at once, and the games of a log, as the page draws them.
#include "tools/api/reading.hpp"
#include "tools/api/zone.hpp"
#include "tools/kit/app/stored_games.hpp"
#include "tools/kit/report/audit_batch.hpp"
#include "tools/kit/report/csv.hpp"
#include "tools/kit/report/forum.hpp"

namespace playproof::api {
namespace {

using nlohmann::json;

json with_exports(const Document& document, Csv& sheet, const PageStyle& style) {
  json part = document_data(document, style);
  if (std::string text = forum_text(document, *style.voice); !text.empty()) {
    part["text"] = std::move(text);
    part["csv"] = sheet.take();
  }
  return part;
}

class PageCheck final : public Reading, CheckOutput {
 public:
  PageCheck(CheckPlan plan, PageStyle style)
      : style_(std::move(style)),
        items_(false, style_),
        check_(std::move(plan), *style_.catalogue, {from_wall_clock}, intake(), *this) {}

  std::string result() override { return json_text({{"parts", parts_}, {"warnings", warnings_}}); }

 private:
  void note(const Message& remark) override { warnings_.push_back(style_.say(remark)); }
  void notice(const Notice& notice) override { note(notice.message); }
  void unread(const Source& /*file*/, const Message& why) override { note(why); }
  void add_item(Checked&& item, const Survey& /*so_far*/) override { items_.add(std::move(item)); }
  void add_log(const Source& file, AuditedLog&& log) override {
    if (const Message remark = batch_.add(log)) log.audit.notes.push_back(remark);
    logs_.push_back(std::move(log));
    paths_.push_back(file.path);
  }

  void finish(const Requirements& required, const Survey& survey) override {
    if (std::ranges::count_if(logs_, &Audit::in_season, &AuditedLog::audit) > 1) {
      add_season(required.kept);
    } else if (!logs_.empty() && !required.kept.manifests.empty()) {
      note(msg("The kept manifests were not used; give all of the season's logs to compare them."));
    }
    for (std::size_t index = 0; index < logs_.size(); ++index)
      add_part(logs_[index], paths_[index]);
    if (survey.tally().total() > 0) {
      Csv sheet;
      for (const Leaderboard::Board& board : survey.boards()) sheet.add_board(board);
      parts_.push_back(with_exports(items_.document(survey), sheet, style_));
    }
    if (logs_.empty() && !required.kept.receipts.empty())
      note(msg("The receipts were not used, since no event's log was among the files to check."));
    if (parts_.empty()) note(msg("Nothing was found to check. A code begins with PP1-."));
  }

  void add_season(const KeptFiles& kept) {
    // Other events may be checked beside a season. A log that cannot be read may be one of its own.
    std::vector<AuditedLog> logs = logs_;
    std::erase_if(logs,
                  [](const AuditedLog& log) { return log.audit.event && !log.audit.in_season(); });
    const SeasonAudit season = audit_season(std::move(logs), kept.manifests);
    Csv sheet;
    sheet.add_season(season);
    parts_.push_back(with_exports(season_document({}, season, style_.phrasing()), sheet, style_));
  }

  void add_part(const AuditedLog& log, const std::string& path) {
    const Audit& audit = log.audit;
    Csv sheet;
    sheet.add_standings(log.source, audit);
    json& part = parts_.emplace_back(
        with_exports(audit_document(log.source, audit, style_.phrasing()), sheet, style_));
    if (!audit.event) return;
    part["log"] = {{"path", path},
                   {"refereed", audit.event->manifest().refereed()},
                   {"players", json::array()},
                   {"findings", json::array()}};
    for (const Finding& finding : audit.findings) {
      part["log"]["findings"].push_back(
          {{"line", finding.line}, {"words", style_.say(finding_words(finding))}});
    }
    for (const Standing& row : audit.standings) part["log"]["players"].push_back(row.name);
  }

  PageStyle style_;
  ItemsData items_;
  AuditBatch batch_;
  std::vector<AuditedLog> logs_;
  std::vector<std::string> paths_;
  json parts_ = json::array();
  json warnings_ = json::array();
  Check check_;
};

class LogList final : public Reading {
 public:
  LogList(const json& request, PageStyle style)
      : style_(std::move(style)),
        filter_{.won = request.value("result", "") == "won",
                .lost = request.value("result", "") == "lost"} {
    if (std::string name = request.value("player", ""); !name.empty())
      filter_.name = std::move(name);
    intake().read(logged_games_in(
        sources_in(&request.at("files")).at(0), *style_.catalogue,
        {[this](const StoredGame& game) { return take(game); },
         [this](const Message& remark) { note(remark); }, request.value("from", std::uint64_t{0}),
         request.value("after", std::size_t{0})}));
  }

  std::string result() override { return json_text(list_); }

 private:
  void note(const Message& remark) { list_["notes"].push_back(style_.say(remark)); }

  bool take(const StoredGame& game) {
    constexpr std::size_t kMostRows = 20;
    if (!game.summary) note(msg("Line {line} is not listed: {problem}", game.line, game.problem));
    if (!game.summary || !filter_.passes(*game.summary)) return true;
    if (list_["rows"].size() == kMostRows) {
      list_["after"] = game.line - 1;
      return false;
    }
    list_["rows"].push_back({{"game", game.number},
                             {"line", game.line},
                             {"words", style_.say(game.summary->account())},
                             {"file", game.text}});
    return true;
  }

  PageStyle style_;
  GameFilter filter_;
  json list_{{"rows", json::array()}, {"notes", json::array()}};
};

}  // namespace

std::vector<Source> sources_in(const json* files) {
  std::vector<Source> sources;
  for (const json& file : files != nullptr ? *files : json::array()) {
    Source& source = sources.emplace_back(Source{file.at("name"), file.value("path", "")});
    if (file.value("inFolder", false)) source.origin = Source::Origin::kFileInFolder;
    if (file.value("typed", false)) source.origin = Source::Origin::kTypedText;
    if (file.contains("text")) source.bytes = file["text"].get<std::string>();
  }
  return sources;
}

std::unique_ptr<Reading> page_check(const json& request, PageStyle style) {
  Fields fields(request);
  CheckPlan plan{CheckPlan::Reads::kBoth, typed_requirements(fields),
                 sources_in(fields.take("files")), true};
  Requirements::Given& given = plan.requirements;
  for (Source& roster : sources_in(fields.take("roster"))) given.roster = std::move(roster);
  given.referees = sources_in(fields.take("referees"));
  given.events = sources_in(fields.take("events"));
  given.receipts = sources_in(fields.take("receipts"));
  fields.take("ask");
  fields.refuse_others();
  style.holds_games = true;
  return std::make_unique<PageCheck>(std::move(plan), std::move(style));
}

std::unique_ptr<Reading> log_list(const json& request, const PageStyle& style) {
  return std::make_unique<LogList>(request, style);
}

}  // namespace playproof::api
