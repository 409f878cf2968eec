#include "engine/core/cat.hpp"
#include "tools/commands/commands.hpp"
#include "tools/input/items.hpp"
#include "tools/output/json_output.hpp"
#include "tools/system/terminal.hpp"

namespace playproof {

ExitStatus CodeCommand::run() const {
  const Item item = read_one_item(file);
  const Report report = check_item(item);
  const Report certified =
      report.verdict == Verdict::kValid ? certify(*report.record, builtin_games()) : report;
  if (json) print_raw(code_json(item.source(), report, certified));
  if (certified.code.empty()) {
    throw Failure(cat(item.source(), " earns no code: ", certified.message),
                  report.verdict == Verdict::kInvalid ? kFoundInvalid : kRefused);
  }
  if (!json) print(certified.code + '\n');
  return kSuccess;
}

}  // namespace playproof
