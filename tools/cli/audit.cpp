#include "common/cat.hpp"
#include "common/text.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/keys.hpp"
#include "tools/cli/output.hpp"
#include "tools/kit/report/csv.hpp"
#include "tools/kit/report/json.hpp"
#include "tools/kit/report/pages.hpp"
#include "tools/kit/scan/kept_files.hpp"
#include "tools/posix/files/item_reader.hpp"
#include "tools/posix/files/log_reader.hpp"
#include "tools/posix/files/report_file.hpp"
#include "tools/posix/process/parallel.hpp"
#include "tools/terminal/console.hpp"

namespace playproof {
namespace {

KeptFiles read_kept(const std::vector<std::string>& arguments, const Catalogue& catalogue) {
  KeptFiles kept;
  ItemReader reader(arguments, catalogue, show_notice);
  reader.keep_manifests();
  while (const auto item = reader.next()) kept.add(*item, catalogue.games());
  if (!reader.failures().empty()) throw CommandError(reader.failures().front());
  if (kept.empty() && !arguments.empty())
    throw CommandError(msg("--receipt names no start line, replay file or code"));
  return kept;
}

std::vector<std::string> arguments_of(const AuditCommand& command, const Policy& policy) {
  std::vector<std::string> arguments{"audit"};
  arguments.insert(arguments.end(), command.inputs.begin(), command.inputs.end());
  if (command.season) arguments.emplace_back("--season");
  if (command.quick) arguments.emplace_back("--quick");
  if (policy.referee) add_flag(arguments, "--referee", policy.referee->text());
  if (policy.event) add_flag(arguments, "--event", to_hex(*policy.event));
  for (const std::string& receipt : command.receipts) add_flag(arguments, "--receipt", receipt);
  return arguments;
}

Policy audit_policy(const AuditCommand& command, const Catalogue& catalogue) {
  if (command.season && command.event)
    throw CommandError(msg("--event names one event, and --season checks several; leave one out"));
  Policy policy;
  if (command.referee) policy.referee = load_public_key(*command.referee, "--referee", catalogue);
  if (command.event) policy.event = load_event_id(*command.event, catalogue);
  return policy;
}

Input open_again(const std::string& path, const std::string& name) {
  if (path == "-" || !is_regular_file(path)) {
    throw CommandError(
        msg("{file} is not closed, or has a finding or a void line, so --quick gives no verdict, "
            "and a pipe cannot "
            "be read twice; save it as a file, or leave out --quick",
            name));
  }
  note(msg("{file} is not closed, or has a finding or a void line, so it gets the full audit.",
           name));
  return Input::open(path);
}

class AuditRun {
 public:
  AuditRun(const AuditCommand& command, const Catalogue& catalogue)
      : command_(&command),
        catalogue_(&catalogue),
        policy_(audit_policy(command, catalogue)),
        kept_(read_kept(command.receipts, catalogue)) {
    for (const std::string& path : command.inputs) {
      if (path == "-" || !is_folder(path)) {
        files_.push_back({path, false});
        continue;
      }
      for (std::string& file : files_below(path)) files_.push_back({std::move(file), true});
    }
    if (command.html) page_file_.emplace(*command.html, command.inputs);
    if (command.csv) sheet_file_.emplace(*command.csv, command.inputs);
  }

  ExitStatus each_log() {
    std::vector<AuditedLog> for_page;
    std::vector<std::string> unread;
    std::vector<Message> failures;
    std::size_t in_seasons = 0;
    for (const File& file : files_) {
      try {
        std::optional<AuditedLog> log = audit(file);
        if (!log) continue;
        report(*log);
        if (log->audit.in_season()) ++in_seasons;
        if (page_file_) for_page.push_back(std::move(*log));
      } catch (const CommandError& error) {
        failures.push_back(error.message);
        unread.push_back(file.path);
      }
    }
    if (sheet_file_) sheet_file_->finish(sheet_.take());
    if (!for_page.empty()) page_file_->finish(audit_page(for_page, unread, page_request()));
    if (!command_->json && tally_.total() > 1)
      print(cat('\n',
                say(plural("{count} log: {verdicts}.", "{count} logs: {verdicts}.", tally_.total(),
                           tally_.words())),
                '\n'));
    if (in_seasons > 1) {
      note(
          msg("Each log was checked on its own. Add --season to check the chain between them, and "
              "to get the season's table."));
    } else if (in_seasons == 1 && !kept_.manifests.empty()) {
      note(
          msg("The kept manifests were not used; `{program} audit --season` compares them with all "
              "of a season's logs."));
    }
    return conclude_run(tally_, failures, msg("found no event log"));
  }

  // A file that cannot be opened ends it, since its event would be called missing.
  ExitStatus season() {
    std::vector<AuditedLog> logs;
    for (const File& file : files_) {
      if (auto log = audit(file)) logs.push_back(std::move(*log));
    }
    if (logs.empty()) return conclude_run(tally_, {}, msg("found no event log"));
    // A log whose manifest cannot be read may be a season's.
    if (std::ranges::all_of(
            logs, [](const AuditedLog& log) { return log.audit.event && !log.audit.in_season(); }))
      throw CommandError(msg(
          "no log here is a season's; give the folder `logs` of a season, or leave out --season"));
    if (command_->json) {
      for (const AuditedLog& log : logs) print_raw(audit_json(log.source, log.audit));
    }
    const SeasonAudit whole = audit_season(std::move(logs), kept_.manifests);
    if (command_->json) {
      print_raw(season_json(whole));
    } else {
      print_report(season_text(join(command_->inputs, " "), whole, text_style()));
    }
    sheet_.add_season(whole);
    if (sheet_file_) sheet_file_->finish(sheet_.take());
    if (page_file_) page_file_->finish(season_page(whole, page_request()));
    tally_.add(whole.verdict);
    return conclude_run(tally_, {}, {});
  }

 private:
  struct File {
    std::string path;
    bool in_folder;
  };

  // Nothing for a folder's file of another kind.
  std::optional<AuditedLog> audit(const File& file) const {
    Input input = Input::open(file.path);
    if (const FileType type = type_of(input, *catalogue_);
        !may_be_log(input, type.kind, file.in_folder)) {
      if (file.in_folder) return std::nullopt;
      if (is_kept_by_member(input.name(), input.peek(1))) {
        throw CommandError(
            msg("{file} is what a member kept, and no log; give it with --receipt", input.name()));
      }
      throw CommandError(
          msg("`audit` reads event logs, but {it_is_not}", what_it_is(input.name(), type)));
    }
    const Registry& games = catalogue_->games();
    const std::size_t jobs = command_->jobs.value_or(core_count());
    if (command_->quick) {
      if (auto passed = audit_quickly(input, games, jobs, kept_.receipts, policy_))
        return AuditedLog{input.name(), std::move(*passed)};
      input = open_again(file.path, input.name());
    }
    return AuditedLog{input.name(), read_log(input, games, jobs, kept_.receipts).result(policy_)};
  }

  void report(const AuditedLog& log) {
    tally_.add(log.audit.verdict);
    if (command_->json) {
      print_raw(audit_json(log.source, log.audit));
    } else {
      print_report(
          cat(tally_.total() > 1 ? "\n" : "", audit_text(log.source, log.audit, text_style())));
    }
    if (sheet_file_) sheet_.add_standings(log.source, log.audit);
  }

  PageRequest page_request() const {
    std::vector<std::string> paths = command_->inputs;
    paths.insert(paths.end(), command_->receipts.begin(), command_->receipts.end());
    return {catalogue_, &voice(), arguments_of(*command_, policy_), paths};
  }

  const AuditCommand* command_;
  const Catalogue* catalogue_;
  Policy policy_;
  KeptFiles kept_;
  std::vector<File> files_;
  std::optional<ReportFile> page_file_;
  std::optional<ReportFile> sheet_file_;
  Csv sheet_;
  Tally tally_;
};

}  // namespace

ExitStatus AuditCommand::run(const TerminalGames& games) const {
  AuditRun audit(*this, games);
  return season ? audit.season() : audit.each_log();
}

}  // namespace playproof
