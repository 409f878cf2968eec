#include "tools/kit/view/outcome.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "common/cat.hpp"
#include "libverify/record/ending_words.hpp"
#include "libverify/record/stand_ins.hpp"
#include "tools/kit/view/columns.hpp"
#include "tools/kit/view/timeline.hpp"

namespace playproof {

Message remark_on(const Report& report, std::size_t seat) {
  if (const StandIn* stand_in = stand_in_for(report.record->stand_ins, seat)) {
    return msg("forfeit ({cause}); {bot} played from move {number}", cause_words(stand_in->cause),
               stand_in->bot, stand_in->after_moves + 1);
  }
  const std::optional<Ending>& ending = report.record->ending;
  if (ending && ending->seat == seat) {
    const Message cause = cause_words(ending->cause);
    if (ending->kind == Ending::Kind::kForfeit) return msg("forfeit ({cause})", cause);
    if (ending->kind == Ending::Kind::kAbandoned) return msg("abandoned ({cause})", cause);
    if (ending->kind == Ending::Kind::kVoided) return msg("voided ({cause})", cause);
    if (ending->kind == Ending::Kind::kCut) return msg("cut ({cause})", cause);
  }
  const bool wins = std::ranges::find(report.winners, seat) != report.winners.end();
  return wins ? msg("wins") : Message();
}

std::string code_for(const Record& record, const Registry& games) {
  return record.header.certified ? certify(record, games).code : "";
}

Outcome outcome_of(const Record& record, const Catalogue& catalogue, std::string file,
                   const Policy& policy) {
  Outcome outcome{verify(record, catalogue.games(), policy), std::move(file),
                  code_for(record, catalogue.games())};
  outcome.rarity = rarity_of(outcome.report, catalogue);
  return outcome;
}

std::vector<std::string> result_lines(const Report& report, const Voice& voice) {
  const Record& record = *report.record;
  std::size_t name_width = 0;
  std::size_t score_width = 0;
  for (std::size_t seat = 0; seat < report.scores.size(); ++seat) {
    name_width = std::max(name_width, width_of(record.header.seats[seat].name));
    score_width = std::max(score_width, format_score(report.scores[seat]).size());
  }
  std::vector<std::string> lines;
  for (std::size_t seat = 0; seat < report.scores.size(); ++seat) {
    const Message remark = remark_on(report, seat);
    lines.push_back(cat("  ", align_right(cat(seat + 1), cat(report.scores.size()).size()), ' ',
                        fit(record.header.seats[seat].name, name_width), "  ",
                        align_right(format_score(report.scores[seat]), score_width),
                        remark ? "  " : "", voice.say(remark)));
  }
  return lines;
}

std::vector<std::string> working_lines(const Report& report, const Look& look) {
  // Rules from a file show no working, and their games may be long.
  if (report.scores.empty() || !look.rules().pin.empty()) return {};
  Timeline timeline(*report.record, look.rules());
  return working_of(timeline, look);
}

Message code_words(const Report& report) {
  return report.won() ? msg("You won. Post this code:") : msg("Post this code:");
}

Message why_no_code(const Report& report, const Rules& rules) {
  if (!report.record->ending) return msg("Only a finished game earns a code.");
  if (report.record->ending->kind == Ending::Kind::kVoided)
    return msg("The referee voided this game, and gives the attempt back.");
  if (report.record->header.certified) {
    if (!report.has_result())
      return rules.high_score ? msg("Only a finished game earns a code.")
                              : msg("Only a win earns a code.");
    return rules.high_score || report.won() ? msg("This game is too long for a code. Post its "
                                                  "replay file, which proves the same.")
                                            : msg("Only a win earns a code.");
  }
  if (!rules.certified) return msg("This game has no certified set-up, so it earns no code.");
  if (rules.high_score) return msg("Only a certified game earns a code: play with --certify.");
  return msg("Only a certified win earns a code: play with --certify.");
}

}  // namespace playproof
