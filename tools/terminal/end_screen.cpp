#include <utility>

#include "tools/kit/view/review.hpp"
#include "tools/terminal/clipboard.hpp"
#include "tools/terminal/console.hpp"
#include "tools/terminal/screens.hpp"
#include "tools/terminal/widgets.hpp"

namespace playproof {
namespace {

std::vector<Pager::Line> end_lines(const Outcome& outcome, const Look& look) {
  std::vector<Pager::Line> lines;
  for (std::string& line : result_lines(outcome.report, voice()))
    lines.push_back({std::move(line), Style::kBold});
  lines.emplace_back();
  if (outcome.code.empty()) {
    lines.push_back({say(why_no_code(outcome.report, look.rules()))});
  } else {
    lines.push_back({say(code_words(outcome.report)), Style::kGood});
    lines.push_back({outcome.code});
    if (outcome.rarity) lines.push_back({say(outcome.rarity->words()), Style::kDim});
  }
  std::vector<std::string> working = working_lines(outcome.report, look);
  if (working.empty()) return lines;
  lines.emplace_back();
  lines.push_back({say("How it adds up"), Style::kBold});
  for (std::string& line : working) lines.push_back({std::move(line)});
  return lines;
}

}  // namespace

bool show_end(Screen& screen, const TerminalGames& games, const Outcome& outcome,
              const Look& look) {
  // A referee counts attempts, so no single key may use one.
  const bool can_play_again = !look.header().referee_key;
  Timeline timeline(*outcome.report.record, look.rules());
  const bool can_review = !why_no_review(timeline, look);
  const bool has_code = !outcome.code.empty();
  Pager pager(end_lines(outcome, look));
  Message status;
  for (;;) {
    const Key key = as_command(screen.ask([&] {
      screen.put_title(say("Game over"));
      pager.draw(screen);
      if (status) screen.put_status(say(status));
      screen.put_keys({has_code ? msg("C copy the code") : Message(),
                       can_play_again ? msg("A play again") : Message(),
                       can_review ? msg("R review") : Message(), msg("↑↓ scroll"), msg("Q close")});
    }));
    if (is_quit(key) || key == keys::kEnter || key == keys::kEscape) return false;
    if (key == 'a' && can_play_again) return true;
    if (key == 'r' && can_review) step_through(screen, games, outcome.report, timeline, {}, true);
    status = has_code && key == 'c' ? copy_to_clipboard(outcome.code) : Message();
    pager.scroll(key);
  }
}

}  // namespace playproof
