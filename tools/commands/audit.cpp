#include "engine/core/cat.hpp"
#include "libverify/record/text.hpp"
#include "tools/commands/commands.hpp"
#include "tools/event/log_reader.hpp"
#include "tools/input/file_kind.hpp"
#include "tools/input/items.hpp"
#include "tools/input/keys.hpp"
#include "tools/output/audit_report.hpp"
#include "tools/output/csv.hpp"
#include "tools/output/json_output.hpp"
#include "tools/output/plain_report.hpp"
#include "tools/output/report_path.hpp"
#include "tools/pages/pages.hpp"
#include "tools/system/parallel.hpp"
#include "tools/system/terminal.hpp"

namespace playproof {
namespace {

std::vector<Receipt> read_receipts(const std::vector<std::string>& arguments) {
  std::vector<Receipt> receipts;
  ItemReader reader(arguments);
  while (const auto item = reader.next()) receipts.push_back({item->source(), check_item(*item)});
  if (!reader.failures().empty()) throw Failure(reader.failures().front());
  if (receipts.empty() && !arguments.empty())
    throw Failure("--receipt names no start line, replay file or code");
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

ExitStatus AuditCommand::run() const {
  Policy policy;
  if (referee) policy.referee = load_public_key(*referee, "--referee");
  if (event) policy.event = load_event_id(*event);
  const std::vector<Receipt> kept = read_receipts(receipts);
  std::vector<std::pair<std::string, bool>> files;
  for (const std::string& path : inputs) {
    if (path == "-" || !is_folder(path)) {
      files.emplace_back(path, false);
      continue;
    }
    for (std::string& file : files_below(path)) files.emplace_back(std::move(file), true);
  }
  if (html) check_report_path(*html, inputs);
  std::vector<std::pair<std::string, Audit>> for_page;
  std::optional<Csv> sheet;
  if (csv) sheet.emplace(*csv, inputs);

  Tally tally;
  std::vector<std::string> failures;
  for (const auto& [path, in_folder] : files) {
    try {
      Input input = Input::open(path);
      if (const FileKind kind = kind_of(input); !may_be_log(input, kind, in_folder)) {
        if (in_folder) continue;
        throw Failure(cat("`audit` reads event logs, but ", what_it_is(input.name(), kind)));
      }
      const Audit audit = read_log(input, jobs.value_or(core_count()), kept).result(policy);
      tally.add(audit.verdict);
      if (json) print_raw(audit_json(input.name(), audit));
      if (!json && tally.total() > 1) print("\n");
      if (!json) print_audit(input.name(), audit);
      if (sheet) sheet->add_standings(input.name(), audit);
      if (html) for_page.emplace_back(input.name(), audit);
    } catch (const Failure& failure) {
      failures.emplace_back(failure.what());
    }
  }
  if (sheet) sheet->finish();
  if (html && !for_page.empty())
    write_file(*html, audit_page(for_page, arguments_of(*this, policy)));
  if (!json && tally.total() > 1) print(cat('\n', tally.total(), " logs: ", tally.text(), ".\n"));
  return conclude_run(tally, failures, "found no event log");
}

}  // namespace playproof
