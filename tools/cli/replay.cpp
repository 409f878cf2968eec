#include <algorithm>

#include "common/cat.hpp"
#include "common/text.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/keys.hpp"
#include "tools/cli/output.hpp"
#include "tools/kit/report/json.hpp"
#include "tools/kit/report/pages.hpp"
#include "tools/kit/view/columns.hpp"
#include "tools/kit/view/timeline.hpp"
#include "tools/posix/item_reader.hpp"
#include "tools/posix/report_file.hpp"
#include "tools/posix/saver.hpp"
#include "tools/terminal/console.hpp"
#include "tools/terminal/screens.hpp"

namespace playproof {
namespace {

void print_position(const Look& look, Timeline& timeline, std::size_t move,
                    std::size_t viewer = Table::kAllSeeing) {
  const auto position = timeline.after(move, viewer);
  print_line(move == 0 ? msg("The deal, before the first move.")
                       : msg("After move {number} of {last}: {what}.", move,
                             timeline.moves().size(), look.describe(timeline.moves()[move - 1])));
  if (const std::string news = look.news(position.table); !news.empty()) print(news + '\n');
  print(cat(join(look.table_lines(position.table), "\n"), '\n'));
  print(say(position.turn ? msg("{name} is to move.", look.name(*position.turn))
                          : msg("The game is over.")) +
        "\n\n");
}

void print_game(const Look& look, Timeline& timeline, const Report& report) {
  std::size_t width = 7;
  for (const Played played : timeline.moves())
    width = std::max(width, look.rules().moves[played.move].size() + 1);
  for (std::size_t move = 1; move <= timeline.moves().size(); ++move) {
    const Played played = timeline.moves()[move - 1];
    print(cat(align_right(cat(move), 4), ". ", fit(look.rules().moves[played.move], width),
              look.describe(played), '\n'));
    const std::string news = look.news(timeline.after(move, Table::kAllSeeing).table);
    if (!news.empty()) print(cat("      ", news, '\n'));
  }
  if (only_stops_at_move(report)) print_line(move_words(report));
  if (!report.scores.empty()) {
    if (const auto working = working_lines(report, look); !working.empty())
      print(cat('\n', join(working, "\n"), '\n'));
    print(cat('\n', join(result_lines(report, voice()), "\n"), '\n'));
  }
  print("\n");
}

void step_by_lines(const Look& look, Timeline& timeline, std::size_t move) {
  const std::size_t last = timeline.moves().size();
  for (bool shows_hands = true;;) {
    print_position(look, timeline, move, shows_hands ? Table::kAllSeeing : Table::kOnlooker);
    print(say("Enter: next, b: back, a number: that move, h: hands, q: quit> "));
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

void show(const ReplayCommand& command, const TerminalGames& games, const Report& report,
          Timeline& timeline) {
  const auto look = games.make_look(report.record->header, voice());
  const std::size_t start = command.at.value_or(report.move ? timeline.moves().size() : 0);
  if (command.step && !command.plain && Screen::is_possible()) {
    Screen screen;
    step_through(screen, games, report, timeline, start);
  } else if (command.step) {
    step_by_lines(*look, timeline, start);
  } else if (command.at) {
    print_position(*look, timeline, start);
  } else {
    print_game(*look, timeline, report);
  }
}

void write_replay(const std::string& path, const Report& report, const Catalogue& catalogue) {
  if (!report.record) {
    complain(msg("there is no game to write to {file}", path));
    return;
  }
  make_room_for_replay(path, catalogue, note);
  write_file(path, replay_file(*report.record, catalogue.rules_of(report.record->header)));
  note(report.verdict == Verdict::kDamaged
           ? msg("Saved the replay file {file}, as far as the game could be followed.", path)
           : msg("Saved the replay file {file}.", path));
}

ExitStatus exit_status_of(const Report& report) {
  if (report.verdict == Verdict::kInvalid) return kFoundInvalid;
  const bool replays = report.verdict == Verdict::kValid || report.verdict == Verdict::kUnproven;
  return replays && report.record && (report.finished || report.record->ending) ? kSuccess
                                                                                : kInconclusive;
}

}  // namespace

ExitStatus ReplayCommand::run(const TerminalGames& games) const {
  const Item item = read_one_item(game, games, show_notice);
  Policy policy;
  if (referee) policy.referee = load_public_key(*referee, "--referee", games);
  const Report report = check_item(item, games.games(), policy);
  std::optional<Timeline> timeline;
  if (report.record)
    timeline.emplace(*report.record, games.rules_of(report.record->header), report.move);
  const bool can_show = timeline && timeline->has_start();
  if (can_show && at > timeline->moves().size()) {
    throw CommandError(msg("--at {move} is past the last move that can be shown; give 0 to {last}",
                           *at, timeline->moves().size()));
  }

  if (json) {
    print_raw(replay_json(item.source(), report));
  } else {
    if (can_show && (!html || step || at)) show(*this, games, report, *timeline);
    print_report(item_text(Listed::alone({item.source(), report}), text_style()));
  }

  if (!out.empty()) write_replay(out, report, games);
  if (html) {
    // With its code in it, a page can be checked without the file.
    const std::string code =
        report.verdict == Verdict::kValid ? certify(*report.record, games.games()).code : "";
    Arguments again{"verify", code.empty() ? game : code};
    if (policy.referee) add_flag(again, "--referee", policy.referee->text());
    const Checked checked{.source = item.source(),
                          .report = report,
                          .code = item.kind == Item::Kind::kCode ? item.text : code};
    ReportFile(*html, {game})
        .finish(replay_page(checked, can_show ? &*timeline : nullptr, at,
                            {&games, &voice(), again, {game}}));
    note(msg("Saved the page {file}.", *html));
  }
  return exit_status_of(report);
}

}  // namespace playproof
