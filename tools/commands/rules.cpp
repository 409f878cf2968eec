#include "engine/core/cat.hpp"
#include "tools/commands/commands.hpp"
#include "tools/games/catalogue.hpp"
#include "tools/output/json_output.hpp"
#include "tools/system/terminal.hpp"

namespace playproof {

ExitStatus RulesCommand::run() const {
  const Rules* wanted = game.empty() ? nullptr : &rules_named(game);
  for (const Rules& rules : builtin_games().all()) {
    if (wanted != nullptr && wanted != &rules) continue;
    const GameEntry* entry = entry_for(rules);
    const std::string_view name = entry != nullptr ? entry->name : rules.name;
    const std::string_view manual = wanted != nullptr && entry != nullptr ? entry->manual() : "";
    if (json) {
      print_raw(rules_json(rules, name, manual));
    } else if (!manual.empty()) {
      print(manual);
    } else {
      const bool is_current = entry != nullptr && entry->rules == rules.name;
      print(cat(fit(rules.name, 17),
                is_current ? cat(entry->title, ", ", entry->summary) : "for replays",
                "; bots: ", join(rules.bots, ", ", [](const Bot& bot) { return bot.name; }), '\n'));
    }
  }
  if (wanted == nullptr && !json) print("\nFor a game's rules in full: playproof rules calc\n");
  return kSuccess;
}

}  // namespace playproof
