#include "engine/core/cat.hpp"
#include "tools/commands/commands.hpp"
#include "tools/input/items.hpp"
#include "tools/output/json_output.hpp"
#include "tools/system/terminal.hpp"

namespace playproof {

ExitStatus CodeCommand::run() const {
  const Item item = read_one_item(file);
  Report report = check_item(item);
  const bool is_false = report.verdict == Verdict::kInvalid;
  if (report.verdict == Verdict::kValid) {
    // The game itself is sound even if it earns no code, so its verdict stays.
    const Report certified = certify(*report.record, builtin_games());
    report.code = certified.code;
    report.reason = certified.reason;
    report.message = certified.message;
  }
  if (json) print_raw(code_json(item.source(), report));
  if (report.code.empty()) {
    throw Failure(cat(item.source(), " earns no code: ", report.message),
                  is_false ? kFoundInvalid : kRefused);
  }
  if (!json) print(report.code + '\n');
  return kSuccess;
}

}  // namespace playproof
