#include <algorithm>

#include "common/text.hpp"
#include "engine/core/words.hpp"
#include "libverify/json/json_writer.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/rules_files.hpp"
#include "tools/kit/report/json.hpp"
#include "tools/kit/script/trial_games.hpp"
#include "tools/kit/view/columns.hpp"
#include "tools/kit/view/languages.hpp"
#include "tools/terminal/console.hpp"

namespace playproof {
namespace {

Message summary_of(const Rules& rules, const GameEntry& game) {
  const Message what = game.rule_sets.front() == rules.id()
                           ? list_of({game.title, game.summary, digest_words(rules.id())})
                           : msg("for replays");
  if (rules.bots.empty()) return msg("{game}; no bots", what);
  return msg("{game}; bots: {bots}", what,
             join(rules.bots, ", ", [](const Bot& bot) { return bot.name; }));
}

// They are what an author most often expects to find.
Message advice_on(std::string_view line) {
  if (line.find("Math.random") != std::string_view::npos)
    return msg("There is no Math.random; use random.below(n), which start and play are given.");
  if (line.find("Date") != std::string_view::npos)
    return msg("Rules have no clock; count the moves or the ticks.");
  return line.find("console.") != std::string_view::npos
             ? msg("Rules have no console; show a value among the facts of the view.")
             : Message();
}

ExitStatus check_rules(const std::string& file, bool as_json, TerminalGames& games) {
  const Rules& rules = load_rules_file(file, games);
  const std::string& source = games.entry_for(rules).source;
  const script::TrialResult tried =
      script::try_rules(std::make_shared<script::Script>(games.engine, source), rules);
  const auto& failure = tried.failure;
  if (as_json) {
    JsonObject object;
    object.text("rules", rules.name).text("rules_digest", digest_in_id(rules.id()));
    object.json("ok", failure ? "false" : "true").number("games", tried.games);
    if (failure) object.number("line", failure->line).text("message", failure->message.english());
    print_raw(object.close() + '\n');
  } else if (failure) {
    const auto lines = split(source, '\n');
    const std::string_view line =
        failure->line - 1 < lines.size() ? trim(lines[failure->line - 1]) : "";
    print(cat(file, ':', failure->line, ": ",
              say("in trial game {number}, {problem}", tried.games, failure->message), "\n    ",
              trim(fit(line, 160)), '\n'));
    if (const Message advice = advice_on(line)) print_line(advice);
  } else {
    print_line(msg("{rules}: nothing is wrong in {games}, each played twice.",
                   rules_words(rules.id(), {}),
                   plural("{count} random game", "{count} random games", tried.games)));
    print_line(msg("The longest had {moves}, and the first seat's scores ran from {low} to {high}.",
                   plural("{count} move", "{count} moves", tried.longest), tried.lowest,
                   tried.highest));
    if (!rules.high_score)
      print_line(msg("It won {wins} of them, and only a win earns a code.", tried.wins));
  }
  return failure ? kFoundInvalid : kSuccess;
}

}  // namespace

ExitStatus RulesCommand::run(TerminalGames& games) const {
  if (check) return check_rules(*check, json, games);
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
