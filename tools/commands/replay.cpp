#include <algorithm>

#include "engine/core/cat.hpp"
#include "libverify/record/text.hpp"
#include "tools/commands/commands.hpp"
#include "tools/games/catalogue.hpp"
#include "tools/games/timeline.hpp"
#include "tools/input/items.hpp"
#include "tools/output/json_output.hpp"
#include "tools/output/plain_report.hpp"
#include "tools/output/report_path.hpp"
#include "tools/pages/pages.hpp"
#include "tools/play/saver.hpp"
#include "tools/screen/screens.hpp"
#include "tools/system/terminal.hpp"

namespace playproof {
namespace {

void print_position(const Look& look, Timeline& timeline, std::size_t move,
                    std::size_t viewer = Table::kAllSeeing) {
  const auto position = timeline.after(move, viewer);
  print(move == 0 ? "The deal, before the first move.\n"
                  : cat("After move ", move, " of ", timeline.moves().size(), ": ",
                        look.describe(timeline.moves()[move - 1]), ".\n"));
  if (const std::string news = look.news(position.table); !news.empty()) print(news + '\n');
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

void step_by_lines(const Look& look, Timeline& timeline, std::size_t move) {
  const std::size_t last = timeline.moves().size();
  for (bool shows_hands = true;;) {
    print_position(look, timeline, move, shows_hands ? Table::kAllSeeing : Table::kOnlooker);
    print("Enter: next, b: back, a number: that move, h: hands, q: quit> ");
    const std::string typed = lower_ascii(trim(read_line().value_or("q")));
    print("\n");
    if (typed == "q" || typed == "quit" || (typed.empty() && move == last)) return;
    if (typed == "h") shows_hands = !shows_hands;
    const Score wanted = typed.empty()  ? move + 1
                         : typed == "b" ? Score{move} - 1
                                        : parse_score(typed).value_or(move);
    move = static_cast<std::size_t>(std::clamp<Score>(wanted, 0, last));
  }
}

void show(const ReplayCommand& command, const Report& report, Timeline& timeline) {
  const auto look = make_look(report.record->header);
  const std::size_t start = command.at.value_or(report.move ? timeline.moves().size() : 0);
  if (command.step && !command.plain && Screen::is_possible()) {
    Screen screen;
    step_through(screen, report, timeline, start);
  } else if (command.step) {
    step_by_lines(*look, timeline, start);
  } else if (command.at) {
    print_position(*look, timeline, start);
  } else {
    print_game(*look, timeline, report);
  }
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
    if (can_show && (!html || step || at)) show(*this, report, *timeline);
    print_report(item.source(), report, {});
  }

  if (!out.empty() && !report.record) note(cat("playproof: there is no game to write to ", out));
  if (!out.empty() && report.record) {
    make_room_for_replay(out);
    write_file(out, replay_file(*report.record, rules_of(report.record->header)));
    note(
        cat("Saved the replay file ", out,
            report.verdict == Verdict::kDamaged ? ", as far as the game could be followed." : "."));
  }
  if (html) {
    check_report_path(*html, {game});
    // With its code in it, a page can be checked without the file.
    const std::string code =
        report.verdict == Verdict::kValid ? certify(*report.record, builtin_games()).code : "";
    write_file(*html, replay_page(report, can_show ? &*timeline : nullptr,
                                  {"verify", code.empty() ? game : code}));
    note(cat("Saved the page ", *html, '.'));
  }
  return exit_status_of(report);
}

}  // namespace playproof
