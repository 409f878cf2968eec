#include <functional>

#include "common/text.hpp"
#include "tools/posix/process/clock.hpp"
#include "tools/terminal/console.hpp"
#include "tools/terminal/my_games.hpp"
#include "tools/terminal/screens.hpp"
#include "tools/terminal/widgets.hpp"

namespace playproof {
namespace {

std::string menu_title() {
  std::string title = voice().program();
  return title.replace(0, 1, upper_ascii(title.substr(0, 1)));
}

}  // namespace

std::optional<MenuChoice> run_menu(Screen& screen, const TerminalGames& games, const GamePlan& plan,
                                   const Preferences& preferences, const PublicKey& key) {
  using Action = std::function<std::optional<MenuChoice>()>;
  std::vector<std::string> lines;
  std::vector<Action> actions;
  const auto offer = [&](const Message& line, Action action) {
    lines.push_back(say(line));
    actions.push_back(std::move(action));
  };
  const auto through_form = [&](GamePlan wanted) {
    return set_up(screen, games, wanted) ? std::optional<MenuChoice>(wanted) : std::nullopt;
  };
  for (const GameEntry& game : games.entries()) {
    offer(msg("Play {game}, {summary}", game.title, game.summary),
          [&] { return through_form(preferences.form_for(games.current_rules(game), plan)); });
  }
  for (const GameEntry& game : games.entries()) {
    if (!games.current_rules(game).certified) continue;
    offer(msg("Daily challenge: {game}", game.title), [&] {
      return through_form({.rules = &games.current_rules(game),
                           .seats = {plan.seats.at(0)},
                           .certify = true,
                           .phrase = daily_phrase(now())});
    });
  }
  for (const GameEntry& game : games.entries()) {
    if (game.manual.empty()) continue;
    offer(msg("The rules of {game}", game.title), [&] {
      show_manual(screen, game.title, game.manual);
      return std::nullopt;
    });
  }
  offer(msg("My games"), [&] { return browse_my_games(screen, games, key); });
  lines.push_back(say("Quit"));

  for (auto chosen = pick(screen, menu_title(), lines); chosen && *chosen < actions.size();
       chosen = pick(screen, menu_title(), lines, *chosen)) {
    if (auto choice = actions[*chosen]()) return choice;
  }
  return std::nullopt;
}

}  // namespace playproof
