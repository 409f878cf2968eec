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
#include "tools/posix/files/report_file.hpp"
#include "tools/posix/files/saver.hpp"
#include "tools/posix/files/stored_games.hpp"
#include "tools/terminal/console.hpp"
#include "tools/terminal/screens.hpp"

namespace playproof {
namespace {

void print_position(const Look& look, Timeline& timeline, const Review* review, std::size_t move,
                    bool shows_hands = true) {
  const auto position =
      timeline.after(move, shows_hands ? timeline.widest_viewer() : Table::kOnlooker);
  print_line(move == 0 ? msg("The deal, before the first move.")
                       : msg("After move {number} of {last}: {what}.", move,
                             timeline.moves().size(), look.describe(timeline.moves()[move - 1])));
  if (const std::string news = look.news(position.table); !news.empty()) print(news + '\n');
  print(cat(join(look.table_lines(position.table), "\n"), '\n'));
  print_line(position.turn ? msg("{name} is to move.", look.name(*position.turn))
                           : msg("The game is over."));
  if (const Review::Entry* next = review != nullptr ? review->find(move + 1) : nullptr)
    print(cat(next->is_marked ? "! " : "", say(next->advice), '\n'));
  print("\n");
}

void print_game(const Look& look, Timeline& timeline, const Report& report) {
  std::size_t width = 7;
  for (const Played played : timeline.moves())
    width = std::max(width, look.rules().moves[played.move].size() + 1);
  for (std::size_t move = 1; move <= timeline.moves().size(); ++move) {
    const Played played = timeline.moves()[move - 1];
    print(cat(align_right(cat(move), 4), ". ", fit(look.rules().moves[played.move], width),
              look.describe(played), '\n'));
    const std::string news = look.news(timeline.after(move, Table::kOnlooker).table);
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

void step_by_lines(const Look& look, Timeline& timeline, const Review* review, std::size_t move) {
  const std::size_t last = timeline.moves().size();
  for (bool shows_hands = true;;) {
    print_position(look, timeline, review, move, shows_hands);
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

bool uses_screen(const ReplayCommand& command) {
  return command.step && !command.plain && !command.json && Screen::is_possible();
}

void show(const ReplayCommand& command, const TerminalGames& games, const Report& report,
          Timeline& timeline, const Review* review) {
  const auto look = games.make_look(report.record->header, voice());
  const auto start = report.move ? command.at.value_or(timeline.moves().size()) : command.at;
  if (uses_screen(command)) {
    Screen screen;
    step_through(screen, games, report, timeline, start, command.review);
    return;
  }
  if (!command.step && !command.at) {
    print_game(*look, timeline, report);
    if (review != nullptr) print_report(review_text(*review, text_style()) + '\n');
    return;
  }
  if (review != nullptr) print(cat(say(review->summary()), '\n', say(review->method), "\n\n"));
  if (timeline.keeps_secrets() && !command.review) note(secrets_note());
  command.step ? step_by_lines(*look, timeline, review, start.value_or(0))
               : print_position(*look, timeline, review, start.value_or(0));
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
  const auto [item, is_from_log] = choose_game(game, number, games, show_notice);
  if (step && (game == "-" || game == "/dev/stdin")) read_keys_from_terminal();
  Policy policy;
  if (referee) policy.referee = load_public_key(*referee, "--referee", games);
  Checked checked{item.source(), check_item(item, games.games(), policy)};
  const Report& report = checked.report;
  checked.rarity = rarity_of(report, games);
  const Rules* rules = report.record ? &games.rules_of(report.record->header) : nullptr;
  std::optional<Timeline> timeline;
  if (rules != nullptr) timeline.emplace(*report.record, *rules, report.move);
  if (timeline && !timeline->has_start()) timeline.reset();
  if (timeline && at > timeline->moves().size()) {
    throw CommandError(msg("--at {move} is past the last move that can be shown; give 0 to {last}",
                           *at, timeline->moves().size()));
  }

  Message refusal = review ? msg("There is no game to review.") : Message();
  std::optional<Review> made;
  if (review && timeline) {
    const auto look = games.make_look(report.record->header, voice());
    refusal = why_no_review(*timeline, *look);
    if (!refusal && (html || !uses_screen(*this))) made = review_of(*timeline, *look);
  }
  const Review* reviewed = made ? &*made : nullptr;

  if (json) {
    print_raw(replay_json(checked, reviewed, rules));
  } else {
    if (timeline && (!html || step || at)) show(*this, games, report, *timeline, reviewed);
    print_report(item_text(Listed::alone(checked), text_style()));
  }
  if (refusal) note(refusal);
  if (is_from_log) note_log_is_unchecked();

  if (!out.empty()) write_replay(out, report, games);
  if (html) {
    // With its code in it, a page can be checked without the file.
    const std::string code =
        report.verdict == Verdict::kValid ? code_for(*report.record, games.games()) : "";
    Arguments again{"verify", code.empty() ? game : code};
    if (code.empty() && item.line > 0 && item.source() == game) again[0] = "replay";
    if (code.empty() && number) again = {"replay", game, "--game", cat(*number)};
    if (policy.referee) add_flag(again, "--referee", policy.referee->text());
    checked.code = item.kind == Item::Kind::kCode ? item.text : code;
    ReportFile(*html, {game})
        .finish(replay_page(checked, timeline ? &*timeline : nullptr, reviewed, at,
                            {&games, &voice(), again, {game}}));
    note(msg("Saved the page {file}.", *html));
  }
  const ExitStatus status = exit_status_of(report);
  return refusal && status == kSuccess ? kInconclusive : status;
}

}  // namespace playproof
