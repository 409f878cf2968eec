#include "tools/cli/output.hpp"

#include "common/text.hpp"
#include "tools/kit/report/json.hpp"
#include "tools/posix/process/clock.hpp"
#include "tools/terminal/console.hpp"

namespace playproof {

const TextStyle& text_style() {
  static const TextStyle style{voice(), output_is_terminal() && colour_wanted(), is_interactive(),
                               [](std::int64_t time) { return local_time_text(time); }};
  return style;
}

void print_report(const std::string& text) {
  print_raw(is_ascii(text) ? text : with_local_signs(text));
}

void show_notice(const Notice& notice) {
  notice.kind == Notice::Kind::kWarning ? warn(notice.message) : complain(notice.message);
}

void note_log_is_unchecked() {
  note(msg(
      "Only this game was checked. Whether it counts in its log is for `{program} audit` to say."));
}

void print_closed_event(const std::string& log, const Audit& audit, bool json) {
  json ? print_raw(audit_json(log, audit))
       : print_report(closed_event_text(log, audit, text_style()));
}

ExitStatus conclude_run(const Tally& tally, const std::vector<Message>& failures,
                        const Message& if_nothing) {
  for (const Message& failure : failures) complain(failure);
  if (failures.empty() && tally.total() == 0) complain(if_nothing);
  if (tally.of(Verdict::kInvalid) > 0) return kFoundInvalid;
  if (!failures.empty()) return kWrongCall;
  return tally.total() > 0 && tally.of(Verdict::kValid) == tally.total() ? kSuccess : kInconclusive;
}

}  // namespace playproof
