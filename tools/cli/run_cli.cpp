#include <algorithm>

#include "common/text.hpp"
#include "playproof/cli.hpp"
#include "tools/cli/command_line.hpp"
#include "tools/cli/language.hpp"
#include "tools/kit/app/command_error.hpp"
#include "tools/kit/view/languages.hpp"
#include "tools/posix/files/files.hpp"
#include "tools/terminal/console.hpp"

namespace playproof {

int run_cli(int argc, char** argv, const Registry& games) {
  return run_cli(argc, argv, games, {});
}

int run_cli(int argc, char** argv, const Registry& games, const std::vector<GameLook>& looks) {
  const std::string program = argc > 0 ? file_name_of(argv[0]) : Voice().program();
  set_voice(Voice(program));
  std::vector<GameEntry> entries = Catalogue(games).entries();
  if (entries.empty()) {
    complain(msg("run_cli was given no game; add one to the Registry"));
    return kWrongCall;
  }
  for (const GameLook& look : looks) {
    const auto entry = std::ranges::find(entries, look.game, &GameEntry::game);
    if (entry == entries.end()) {
      complain(msg("run_cli was given a look for {game}, but the games are {games}",
                   in_quotes(look.game),
                   join(entries, ", ", [](const GameEntry& each) { return each.game; })));
      return kWrongCall;
    }
    for (const auto& [code, words] : look.translations) {
      if (std::ranges::count(translated_languages(), code, &Language::code) > 0) continue;
      complain(msg("run_cli was given translations for {language}, but the languages are {others}",
                   in_quotes(code), language_codes(", ")));
      return kWrongCall;
    }
    static_cast<GameLook&>(*entry) = look;
  }
  return run_command_line(argc, argv, TerminalGames(Catalogue(games, std::move(entries))));
}

}  // namespace playproof
