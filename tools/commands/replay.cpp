#include "engine/core/cat.hpp"
#include "tools/commands/commands.hpp"
#include "tools/games/catalogue.hpp"
#include "tools/games/timeline.hpp"
#include "tools/input/items.hpp"
#include "tools/output/json_output.hpp"
#include "tools/output/plain_report.hpp"
#include "tools/play/saver.hpp"
#include "tools/system/terminal.hpp"

namespace playproof {
namespace {

void print_position(const Look& look, Timeline& timeline, std::size_t move) {
  const auto position = timeline.after(move, Table::kAllSeeing);
  print(move == 0 ? "The deal, before the first move.\n"
                  : cat("After move ", move, " of ", timeline.moves().size(), ": ",
                        look.describe(timeline.moves()[move - 1]), ".\n"));
  print(cat(join(look.table_lines(position.table), "\n"), '\n'));
  print(position.turn ? cat(look.name(*position.turn), " is to move.\n\n")
                      : "The game is over.\n\n");
}

void print_game(const Look& look, Timeline& timeline, const Report& report) {
  for (std::size_t move = 1; move <= timeline.moves().size(); ++move) {
    const Played played = timeline.moves()[move - 1];
    print(cat(align_right(cat(move), 4), ". ", fit(look.rules().moves[played.move], 7),
              look.describe(played), '\n'));
    const std::string news = look.news(timeline.after(move, Table::kAllSeeing).table);
    if (!news.empty()) print(cat("      ", news, '\n'));
  }
  if (!report.scores.empty()) {
    print(cat('\n', join(working_lines(report), "\n"), "\n\n", join(result_lines(report), "\n"),
              '\n'));
  }
  print("\n");
}

ExitStatus exit_status_of(const Report& report) {
  if (report.verdict == Verdict::kInvalid) return kFoundInvalid;
  const bool replays = report.verdict == Verdict::kValid || report.verdict == Verdict::kUnproven;
  return replays && report.record && (report.finished || report.record->ending) ? kSuccess
                                                                                : kRefused;
}

}  // namespace

ExitStatus ReplayCommand::run() const {
  const Item item = read_one_item(game);
  const Report report = check_item(item);
  std::optional<Timeline> timeline;
  if (report.record) timeline.emplace(*report.record, report.move);
  const bool can_show = timeline && timeline->has_start();
  if (can_show && at > timeline->moves().size()) {
    throw Failure(cat("--at ", *at, " is past the last move that can be shown; give 0 to ",
                      timeline->moves().size()));
  }

  if (json) {
    print_raw(replay_json(item.source(), report));
  } else {
    if (can_show) {
      const auto look = make_look(report.record->header);
      if (at) {
        print_position(*look, *timeline, *at);
      } else {
        print_game(*look, *timeline, report);
      }
    }
    print_report(item.source(), report, {});
  }

  if (!out.empty() && !report.record) note(cat("playproof: there is no game to write to ", out));
  if (!out.empty() && report.record) {
    make_room_for_replay(out);
    write_file(out, replay_file(*report.record, rules_of(report.record->header)));
    note(cat("Saved the replay file ", out, '.'));
  }
  return exit_status_of(report);
}

}  // namespace playproof
