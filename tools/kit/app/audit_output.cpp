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
  CheckPlan plan() const {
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
            .takes_digests = flags_.html.has_value()};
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
    if (required.kept.empty() && !flags_.receipts.empty())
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
    unread_.push_back(file.path);
  }

  void add_log(const Source& /*file*/, AuditedLog&& log) override {
    if (!flags_.season) report(log);
    if (flags_.season || page_file_) logs_.push_back(std::move(log));
  }

  void report(const AuditedLog& log) {
    tally_.add(log.audit.verdict);
    if (log.audit.in_season()) ++in_seasons_;
    if (sheet_file_) sheet_.add_standings(log.source, log.audit);
    if (flags_.problems && log.audit.verdict == Verdict::kValid) return;
    if (flags_.json) {
      shell_->print_json(audit_json(log.source, log.audit));
    } else {
      shell_->print_report(
          cat(tally_.total() > 1 ? "\n" : "", audit_text(log.source, log.audit, shell_->style())));
    }
  }

  void finish(const Requirements& required, const Survey& /*survey*/) override {
    flags_.season ? finish_season(required) : finish_batch(required);
    status = conclude_run(*shell_, tally_, failures_, msg("found no event log"));
  }

  void finish_batch(const Requirements& required) {
    if (sheet_file_) sheet_file_->finish(sheet_.take());
    if (!logs_.empty())
      page_file_->finish(audit_page(logs_, unread_, page_request(required.policy)));
    if (!flags_.json && tally_.total() > 1) {
      shell_->print("\n");
      shell_->print_line(plural("{count} log: {verdicts}.", "{count} logs: {verdicts}.",
                                tally_.total(), tally_.words()));
    }
    if (in_seasons_ > 1) {
      note(
          msg("Each log was checked on its own. Add --season to check the chain between them, and "
              "to get the season's table."));
    } else if (in_seasons_ == 1 && !required.kept.manifests.empty()) {
      note(
          msg("The kept manifests were not used; `{program} audit --season` compares them with all "
              "of a season's logs."));
    }
  }

  void finish_season(const Requirements& required) {
    if (logs_.empty()) return;
    // A log whose manifest cannot be read may be a season's.
    if (std::ranges::all_of(
            logs_, [](const AuditedLog& log) { return log.audit.event && !log.audit.in_season(); }))
      throw CommandError(msg(
          "no log here is a season's; give the folder `logs` of a season, or leave out --season"));
    for (const AuditedLog& log : logs_) {
      if (flags_.json && !(flags_.problems && log.audit.verdict == Verdict::kValid))
        shell_->print_json(audit_json(log.source, log.audit));
    }
    const SeasonAudit whole = audit_season(std::move(logs_), required.kept.manifests);
    flags_.json
        ? shell_->print_json(season_json(whole))
        : shell_->print_report(season_text(join(flags_.inputs, " "), whole, shell_->style()));
    sheet_.add_season(whole);
    if (sheet_file_) sheet_file_->finish(sheet_.take());
    if (page_file_) page_file_->finish(season_page(whole, page_request(required.policy)));
    tally_.add(whole.verdict);
  }

  AuditFlags flags_;
  const Catalogue* catalogue_;
  Shell* shell_;
  std::string link_;
  std::vector<AuditedLog> logs_;
  std::vector<std::string> unread_;
  std::vector<Message> failures_;
  std::size_t in_seasons_ = 0;
  Tally tally_;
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
