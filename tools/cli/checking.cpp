// `verify`, `audit` and `replay`, which are kit/app's but for stepping through a game.
#include "common/text.hpp"
#include "tools/cli/commands.hpp"
#include "tools/terminal/console.hpp"
#include "tools/terminal/program_shell.hpp"
#include "tools/terminal/screens.hpp"

namespace playproof {
namespace {

void step_by_lines(const Look& look, Timeline& timeline, const Review* review, std::size_t move) {
  const std::size_t last = timeline.moves().size();
  for (bool shows_hands = true;;) {
    print(position_text(look, timeline, review, move, shows_hands));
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

}  // namespace

ExitStatus VerifyCommand::run(const TerminalGames& games) const {
  ProgramShell shell(games);
  return run_job(verify_job(*this, games, shell));
}

ExitStatus AuditCommand::run(const TerminalGames& games) const {
  ProgramShell shell(games);
  return run_job(audit_job(*this, games, shell));
}

ExitStatus ReplayCommand::run(const TerminalGames& games) const {
  ProgramShell shell(games);
  if (!step || json) return run_job(replay_job(*this, games, shell));
  // The game may come on standard input, so that is read before the keyboard takes its place.
  const bool is_piped = game == "-" || game == "/dev/stdin";
  const bool uses_screen = !plain && (is_piped ? output_is_terminal() : Screen::is_possible());
  const auto go_through = [&](const Report& report, Timeline& timeline, const Review* made,
                              std::optional<std::size_t> start) {
    if (is_piped) read_keys_from_terminal();
    if (uses_screen && Screen::is_possible()) {
      Screen screen;
      step_through(screen, games, report, timeline, start, review);
    } else {
      step_by_lines(*games.make_look(report.record->header, voice()), timeline, made,
                    start.value_or(0));
    }
  };
  return run_job(replay_job(*this, games, shell, {go_through, uses_screen}));
}

}  // namespace playproof
