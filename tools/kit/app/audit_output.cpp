// `audit`: its flags as a plan, and its results as text, JSON, a sheet and a page.
#include "tools/kit/app/check.hpp"
#include "tools/kit/app/commands.hpp"
#include "tools/kit/report/csv.hpp"
#include "tools/kit/report/json.hpp"

namespace playproof {
namespace {

class AuditJob final : public Job, CheckOutput {
 public:
  AuditJob(AuditFlags flags, const Catalogue& catalogue, Shell& shell)
      : flags_(std::move(flags)),
        catalogue_(&catalogue),
        shell_(&shell),
        link_(checked_link(flags_.link)),
        check_(plan(), catalogue, shell.machine(flags_.jobs), intake, *this) {}

 private:
  using See = decltype(CheckPlan::see);

  CheckPlan plan() {
    if (flags_.season && flags_.event)
      throw CommandError(
          msg("--event names one event, and --season checks several; leave one out"));
    Requirements::Given given{.compares_with_logs = false,
                              .receipts = games_at(*shell_, flags_.receipts, *catalogue_)};
    for (const std::string& key : flags_.referees) given.referees.push_back(key_at(*shell_, key));
    if (flags_.event) given.events = {event_at(*shell_, *flags_.event)};
    return {.reads = CheckPlan::Reads::kLogs,
            .requirements = std::move(given),
            .inputs = files_at(*shell_, flags_.inputs),
            .is_quick = flags_.quick,
            .takes_digests = flags_.html.has_value(),
            .see = flags_.html && flags_.link
                       ? See([this](const std::string& /*log*/, const LogLine& line) {
                           notable_.see(line);
                         })
                       : See()};
  }

  PageRequest page_request(const Policy& policy) const {
    Arguments again{"audit"};
    again.insert(again.end(), flags_.inputs.begin(), flags_.inputs.end());
    if (flags_.season) again.emplace_back("--season");
    if (flags_.quick) again.emplace_back("--quick");
    add_referees(again, policy);
    if (policy.event) add_flag(again, "--event", to_hex(*policy.event));
    for (const std::string& receipt : flags_.receipts) add_flag(again, "--receipt", receipt);
    std::vector<std::string> paths = flags_.inputs;
    paths.insert(paths.end(), flags_.receipts.begin(), flags_.receipts.end());
    return {catalogue_, &shell_->style().voice, again, paths, link_};
  }

  void begin(const Requirements& required) override {
    if (required.kept.size() == 0 && !flags_.receipts.empty())
      throw CommandError(msg("--receipt names no start line, replay file or code"));
    if (flags_.html) open_report(*shell_, intake, *flags_.html, flags_.inputs, page_file_);
    if (flags_.csv) open_report(*shell_, intake, *flags_.csv, flags_.inputs, sheet_file_);
  }

  void notice(const Notice& notice) override { shell_->show(notice); }
  void note(const Message& remark) override { shell_->note(remark); }

  void unread(const Source& file, const Message& why) override {
    // Its event would be called missing.
    if (flags_.season) throw CommandError(why);
    failures_.push_back(why);
    notable_ = {};
    batch_.add_unread(file.name, why);
    if (sheet_file_) sheet_.add_unread(file.name, why);
  }

  void add_log(const Source& file, AuditedLog&& log) override {
    if (!flags_.season) report(log);
    notable_.choose(log.audit);
    if (flags_.season || page_file_) {
      logs_.push_back({std::move(log), std::move(notable_)});
      files_.push_back(file);
    }
    notable_ = {};
  }

  // It takes a copy, since a page gives the remark once, and without the maker's folders.
  void report(AuditedLog log) {
    if (const Message remark = batch_.add(log)) log.audit.notes.push_back(remark);
    if (log.audit.in_season()) ++in_seasons_;
    if (sheet_file_) sheet_.add_standings(log.source, log.audit);
    if (flags_.problems && log.audit.verdict == Verdict::kValid) return;
    if (flags_.json) {
      shell_->print_json(audit_json(log.source, log.audit));
    } else {
      print(audit_text(log.source, log.audit, shell_->style()));
    }
  }

  void print(const std::string& part) {
    shell_->print_report(std::exchange(has_printed_, true) ? '\n' + part : part);
  }

  // Which games are notable is known only at a log's end, so their lines take a second reading.
  void fetch_lines(const Source& file, NotableGames& games) {
    if (!file.can_repeat || !games.wants_lines_after(0)) return;
    const auto take = [this, &games](std::string_view text, LineSplitter& lines) {
      games.take_line(lines.line_number(), text, room_for_games_);
      return games.wants_lines_after(lines.line_number());
    };
    intake.read({file, [take](const Source&, std::string_view) {
                   return line_reader(take, [](std::size_t, const Message&) {});
                 }});
  }

  void finish(const Requirements& required, const Survey& /*survey*/) override {
    for (std::size_t index = 0; index < logs_.size(); ++index)
      fetch_lines(files_[index], logs_[index].games);
    intake.then([this, &required] {
      const Tally tally = flags_.season ? finish_season(required) : finish_batch(required);
      status = conclude_run(*shell_, tally, failures_, msg("found no event log"));
    });
  }

  Tally finish_batch(const Requirements& required) {
    if (sheet_file_) sheet_file_->finish(sheet_.take());
    if (!logs_.empty())
      page_file_->finish(audit_page(batch_, logs_, page_request(required.policy)));
    const TextStyle& style = shell_->style();
    if (!flags_.json && batch_.tally().total() > 0 && (batch_.files() > 1 || flags_.problems))
      print(document_text(batch_.summary(style.phrasing(), !flags_.problems), style));
    if (in_seasons_ > 1) {
      note(
          msg("Each log was checked on its own. Add --season to check the chain between them, and "
              "to get the season's table."));
    } else if (in_seasons_ == 1 && !required.kept.manifests.empty()) {
      note(
          msg("The kept manifests were not used; `{program} audit --season` compares them with all "
              "of a season's logs."));
    }
    return batch_.tally();
  }

  Tally finish_season(const Requirements& required) {
    Tally tally;
    if (logs_.empty()) return tally;
    std::vector<AuditedLog> logs;
    logs.reserve(logs_.size());
    for (LogOnPage& each : logs_) logs.push_back({each.log.source, std::move(each.log.audit)});
    // A log whose manifest cannot be read may be a season's.
    if (std::ranges::all_of(
            logs, [](const AuditedLog& log) { return log.audit.event && !log.audit.in_season(); }))
      throw CommandError(msg(
          "no log here is a season's; give the folder `logs` of a season, or leave out --season"));
    for (const AuditedLog& log : logs) {
      if (flags_.json && (!flags_.problems || log.audit.verdict != Verdict::kValid))
        shell_->print_json(audit_json(log.source, log.audit));
    }
    const SeasonAudit whole = audit_season(std::move(logs), required.kept.manifests);
    flags_.json
        ? shell_->print_json(season_json(whole))
        : shell_->print_report(season_text(join(flags_.inputs, " "), whole, shell_->style()));
    sheet_.add_season(whole);
    if (sheet_file_) sheet_file_->finish(sheet_.take());
    if (page_file_) page_file_->finish(season_page(whole, logs_, page_request(required.policy)));
    tally.add(whole.verdict);
    return tally;
  }

  AuditFlags flags_;
  const Catalogue* catalogue_;
  Shell* shell_;
  std::string link_;
  std::deque<LogOnPage> logs_;
  std::vector<Source> files_;  // Of those logs.
  NotableGames notable_;       // Of the log that is being read.
  std::size_t room_for_games_ = 8 << 20;
  bool has_printed_ = false;
  std::vector<Message> failures_;
  std::size_t in_seasons_ = 0;
  AuditBatch batch_;
  Csv sheet_;
  std::unique_ptr<Shell::Writing> sheet_file_;
  std::unique_ptr<Shell::Writing> page_file_;
  Check check_;
};

}  // namespace

std::unique_ptr<Job> audit_job(AuditFlags flags, const Catalogue& catalogue, Shell& shell) {
  return std::make_unique<AuditJob>(std::move(flags), catalogue, shell);
}

}  // namespace playproof
