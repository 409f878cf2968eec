#include "common/text.hpp"
#include "tools/terminal/console.hpp"
#include "tools/terminal/screens.hpp"
#include "tools/terminal/widgets.hpp"

namespace playproof {
namespace {

GamePlan usual_plan(const Rules& rules, const GamePlan& from_flags) {
  GamePlan plan = from_flags;
  plan.rules = &rules;
  plan.seats = GamePlan::usual_seats(rules);
  if (!from_flags.seats.empty()) plan.seats[0].name = from_flags.seats[0].name;
  return plan;
}

std::string menu_title() {
  std::string title = voice().program();
  return title.replace(0, 1, upper_ascii(title.substr(0, 1)));
}

}  // namespace

std::optional<MenuChoice> run_menu(Screen& screen, const TerminalGames& games, const GamePlan& plan,
                                   const PublicKey& key) {
  const std::vector<GameEntry>& playable = games.entries();
  std::vector<std::string> lines;
  lines.reserve(2 * playable.size() + 2);
  for (const GameEntry& game : playable)
    lines.push_back(say("Play {game}, {summary}", game.title, game.summary));
  std::vector<const GameEntry*> with_manual;
  for (const GameEntry& game : playable) {
    if (game.manual.empty()) continue;
    with_manual.push_back(&game);
    lines.push_back(say("The rules of {game}", game.title));
  }
  lines.insert(lines.end(), {say("Saved games"), say("Quit")});

  for (auto chosen = pick(screen, menu_title(), lines); chosen && *chosen + 1 < lines.size();
       chosen = pick(screen, menu_title(), lines, *chosen)) {
    if (*chosen < playable.size()) {
      GamePlan wanted = usual_plan(games.current_rules(playable[*chosen]), plan);
      if (set_up(screen, games, wanted)) return wanted;
    } else if (const std::size_t manual = *chosen - playable.size(); manual < with_manual.size()) {
      show_manual(screen, with_manual[manual]->title, with_manual[manual]->manual);
    } else if (auto saved = browse_saved_games(screen, games, key)) {
      return *saved;
    }
  }
  return std::nullopt;
}

}  // namespace playproof
