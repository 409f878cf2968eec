#include "common/cat.hpp"
#include "common/text.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/keys.hpp"
#include "tools/cli/output.hpp"
#include "tools/kit/report/csv.hpp"
#include "tools/kit/report/json.hpp"
#include "tools/kit/report/pages.hpp"
#include "tools/posix/item_reader.hpp"
#include "tools/posix/log_reader.hpp"
#include "tools/posix/parallel.hpp"
#include "tools/posix/report_file.hpp"
#include "tools/terminal/console.hpp"

namespace playproof {
namespace {

std::vector<Receipt> read_receipts(const std::vector<std::string>& arguments,
                                   const Catalogue& catalogue) {
  std::vector<Receipt> receipts;
  ItemReader reader(arguments, catalogue, show_notice);
  while (const auto item = reader.next())
    receipts.push_back({item->source(), check_item(*item, catalogue.games())});
  if (!reader.failures().empty()) throw CommandError(reader.failures().front());
  if (receipts.empty() && !arguments.empty())
    throw CommandError(msg("--receipt names no start line, replay file or code"));
  return receipts;
}

// A log whose first line is lost or broken must still be audited, not passed over.
bool may_be_log(Input& input, FileKind kind, bool in_folder) {
  const std::string_view start = input.peek(1);
  const bool has_event_games = start.find("\"committed\"") != std::string_view::npos &&
                               start.find("{\"playproof\"") != std::string_view::npos;
  if (kind == FileKind::kEventLog ||
      (has_event_games && trim(start).find('\n') != std::string_view::npos))
    return true;
  if (in_folder) return input.name().ends_with(".jsonl") || input.name().ends_with(".jsonl.gz");
  const bool torn_first_line =
      kind == FileKind::kReplay && start.find("\"seats\"") == std::string_view::npos;
  return torn_first_line || kind == FileKind::kEmpty ||
         (kind == FileKind::kText && start.find("PP1-") == std::string_view::npos);
}

std::vector<std::string> arguments_of(const AuditCommand& command, const Policy& policy) {
  std::vector<std::string> arguments{"audit"};
  arguments.insert(arguments.end(), command.inputs.begin(), command.inputs.end());
  if (policy.referee) add_flag(arguments, "--referee", policy.referee->text());
  if (policy.event) add_flag(arguments, "--event", to_hex(*policy.event));
  for (const std::string& receipt : command.receipts) add_flag(arguments, "--receipt", receipt);
  return arguments;
}

}  // namespace

ExitStatus AuditCommand::run(const TerminalGames& games) const {
  Policy policy;
  if (referee) policy.referee = load_public_key(*referee, "--referee", games);
  if (event) policy.event = load_event_id(*event, games);
  const std::vector<Receipt> kept = read_receipts(receipts, games);
  std::vector<std::pair<std::string, bool>> files;
  for (const std::string& path : inputs) {
    if (path == "-" || !is_folder(path)) {
      files.emplace_back(path, false);
      continue;
    }
    for (std::string& file : files_below(path)) files.emplace_back(std::move(file), true);
  }
  std::optional<ReportFile> page_file;
  std::optional<ReportFile> sheet_file;
  if (html) page_file.emplace(*html, inputs);
  if (csv) sheet_file.emplace(*csv, inputs);
  std::vector<std::pair<std::string, Audit>> for_page;
  std::vector<std::string> unread;
  Csv sheet;
  Tally tally;
  std::vector<Message> failures;
  for (const auto& [path, in_folder] : files) {
    try {
      Input input = Input::open(path);
      if (const FileType type = type_of(input, games); !may_be_log(input, type.kind, in_folder)) {
        if (in_folder) continue;
        throw CommandError(
            msg("`audit` reads event logs, but {it_is_not}", what_it_is(input.name(), type)));
      }
      const Audit audit =
          read_log(input, games.games(), jobs.value_or(core_count()), kept).result(policy);
      tally.add(audit.verdict);
      if (json) {
        print_raw(audit_json(input.name(), audit));
      } else {
        print_report(
            cat(tally.total() > 1 ? "\n" : "", audit_text(input.name(), audit, text_style())));
      }
      if (csv) sheet.add_standings(input.name(), audit);
      if (html) for_page.emplace_back(input.name(), audit);
    } catch (const CommandError& error) {
      failures.push_back(error.message);
      unread.push_back(path);
    }
  }
  if (sheet_file) sheet_file->finish(sheet.take());
  if (!for_page.empty()) {
    std::vector<std::string> paths = inputs;
    paths.insert(paths.end(), receipts.begin(), receipts.end());
    page_file->finish(
        audit_page(for_page, unread, {&games, &voice(), arguments_of(*this, policy), paths}));
  }
  if (!json && tally.total() > 1)
    print(cat('\n',
              say(plural("{count} log: {verdicts}.", "{count} logs: {verdicts}.", tally.total(),
                         tally.words())),
              '\n'));
  return conclude_run(tally, failures, msg("found no event log"));
}

}  // namespace playproof
