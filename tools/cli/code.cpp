#include "common/cat.hpp"
#include "playproof/reasons.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/output.hpp"
#include "tools/kit/report/json.hpp"
#include "tools/terminal/console.hpp"
#include "tools/terminal/program_shell.hpp"

namespace playproof {

ExitStatus CodeCommand::run(const TerminalGames& games) const {
  const auto [item, is_from_log] = ProgramShell(games).game(file, number);
  if (is_from_log) note(log_is_unchecked_note());
  const Report report = check_item(item, games.games());
  // Whoever checks the code of a cut run names its referee.
  const bool is_cut_run = report.reason == reason::kStopped && report.has_result();
  const Report certified = report.verdict == Verdict::kValid || is_cut_run
                               ? certify(*report.record, games.games())
                               : report;
  if (json) print_raw(code_json(item.source(), report, certified));
  if (certified.code.empty()) {
    throw CommandError(msg("{source} earns no code: {why}", item.source(), message_of(certified)),
                       report.verdict == Verdict::kInvalid ? kFoundInvalid : kInconclusive);
  }
  if (!json) print(certified.code + '\n');
  return kSuccess;
}

}  // namespace playproof
