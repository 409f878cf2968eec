#include <algorithm>

#include "tools/cli/commands.hpp"
#include "tools/kit/report/json.hpp"
#include "tools/kit/view/columns.hpp"
#include "tools/kit/view/languages.hpp"
#include "tools/terminal/console.hpp"

namespace playproof {
namespace {

Message summary_of(const Rules& rules, const GameEntry& game) {
  const Message what = game.rule_sets.front() == rules.name ? list_of({game.title, game.summary})
                                                            : msg("for replays");
  if (rules.bots.empty()) return msg("{game}; no bots", what);
  return msg("{game}; bots: {bots}", what,
             join(rules.bots, ", ", [](const Bot& bot) { return bot.name; }));
}

}  // namespace

ExitStatus RulesCommand::run(const TerminalGames& games) const {
  const Rules* wanted = game.empty() ? nullptr : &games.rules_named(game);
  std::size_t width = 17;
  for (const Rules& rules : games.games().all()) width = std::max(width, rules.name.size() + 2);
  for (const Rules& rules : games.games().all()) {
    if (wanted != nullptr && wanted != &rules) continue;
    const GameEntry& entry = games.entry_for(rules);
    const std::string_view manual = wanted != nullptr ? entry.manual : std::string_view();
    if (json) {
      print_raw(rules_json(rules, entry.game, manual));
    } else if (!manual.empty()) {
      print(translate_manual(voice(), manual));
    } else {
      print(cat(fit(rules.name, width), say(summary_of(rules, entry)), '\n'));
      if (wanted != nullptr) print_line(msg("This game comes with no written rules."));
    }
  }
  const auto& entries = games.entries();
  const auto example =
      std::ranges::find_if(entries, [](const GameEntry& entry) { return !entry.manual.empty(); });
  if (wanted == nullptr && !json && example != entries.end())
    print(
        cat('\n', say("For a game's rules in full: {program} rules {game}", example->game), '\n'));
  return kSuccess;
}

}  // namespace playproof
