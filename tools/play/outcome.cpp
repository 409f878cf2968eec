#include "tools/play/outcome.hpp"

#include "engine/core/cat.hpp"
#include "libverify/record/canonical.hpp"
#include "tools/games/catalogue.hpp"
#include "tools/games/timeline.hpp"
#include "tools/system/terminal.hpp"

namespace playproof {

Outcome outcome_of(const Record& record, std::string file, const Policy& policy) {
  return {verify(record, builtin_games(), policy), std::move(file),
          certify(record, builtin_games()).code};
}

std::vector<std::string> result_lines(const Report& report) {
  const Record& record = *report.record;
  std::size_t name_width = 0;
  std::size_t score_width = 0;
  for (std::size_t seat = 0; seat < report.scores.size(); ++seat) {
    name_width = std::max(name_width, width_of(record.header.seats[seat].name));
    score_width = std::max(score_width, format_score(report.scores[seat]).size());
  }
  std::vector<std::string> lines;
  for (std::size_t seat = 0; seat < report.scores.size(); ++seat) {
    std::string remark;
    if (std::ranges::find(report.winners, seat) != report.winners.end()) remark = "  wins";
    if (record.ending && record.ending->kind != Ending::Kind::kFinished &&
        record.ending->seat == seat) {
      remark = cat("  ", ending_name(record.ending->kind), " (", record.ending->cause, ')');
    }
    lines.push_back(cat("  ", seat + 1, ' ', fit(record.header.seats[seat].name, name_width), "  ",
                        align_right(format_score(report.scores[seat]), score_width), remark));
  }
  return lines;
}

std::vector<std::string> working_lines(const Report& report) {
  if (report.scores.empty()) return {};
  Timeline timeline(*report.record);
  return make_look(report.record->header)->working(timeline);
}

std::string why_no_code(const Report& report) {
  if (report.record->ending->kind == Ending::Kind::kVoided)
    return "The referee voided this game, and gives the attempt back.";
  return report.record->header.certified
             ? "Only a win earns a code."
             : "Only a certified win earns a code: play with --certify.";
}

}  // namespace playproof
