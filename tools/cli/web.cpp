#include "tools/cli/commands.hpp"
#include "tools/cli/keys.hpp"
#include "tools/kit/report/json.hpp"
#include "tools/kit/report/season_page.hpp"
#include "tools/terminal/console.hpp"
#include "tools/terminal/program_shell.hpp"

namespace playproof {

ExitStatus WebCommand::run(const TerminalGames& games) const {
  if (*page == '\0') {
    throw CommandError(
        msg("this program was built without the page; run `./run web` in Playproof's source "
            "folder, which builds both"));
  }
  const std::string file = out.value_or("playproof.html");
  std::string text = page_with_rules(page, games);
  if (season)
    text = season_page(text, site_address(*season, "--season"),
                       load_public_key(*referee, "--referee", games));
  ProgramShell(games).report(file, {})->finish(text);
  if (json) {
    print_raw(web_json(file));
  } else {
    print_line(msg("Wrote {file}. Open it in a browser, or put it on any static host.", file));
  }
  return kSuccess;
}

}  // namespace playproof
