#include "tools/cli/help_files.hpp"
#include "tools/kit/view/languages.hpp"

#include "common/cat.hpp"
#include "common/text.hpp"
#include "tools/cli/embedded.hpp"
#include "tools/cli/language.hpp"
#include "tools/kit/view/languages.hpp"
#include "tools/terminal/console.hpp"

namespace playproof {
namespace {

std::string roff(std::string_view text) {
  return join(split(text, '-'), "\\-");
}

std::string man_section(const CommandHelp& command) {
  if (!command.subcommands.empty()) return {};
  std::string text = cat(".SS \"{{program}} ", command.path, "\"\n", roff(command.summary), ".\n");
  for (const auto& [flag, value, help] : command.arguments) {
    text += cat(".TP\n\\fB", roff(flag), "\\fR", flag.empty() || value.empty() ? "" : " ", "\\fI",
                roff(value), "\\fR\n\\&", roff(help), '\n');
  }
  return text;
}

// An arm of a `case` that both shells can run. The longest path must come first.
std::string shell_case(const CommandHelp& command, const Catalogue& catalogue) {
  std::vector<std::string> words = command.subcommands;
  std::vector<std::string> flags;
  for (const CommandHelp::Argument& argument : command.arguments) {
    if (!argument.flag.empty()) flags.push_back(argument.flag);
    if (!argument.flag.empty() || argument.value != "GAME") continue;
    for (const GameEntry& game : catalogue.entries()) words.emplace_back(game.game);
  }
  const std::string pattern = command.path.empty() ? "*" : cat('"', command.path, " \"*");
  return cat("    ", pattern, ") names=\"", join(words, " "), "\" flags=\"", join(flags, " "),
             "\" ;;\n");
}

std::string game_titles(const Catalogue& catalogue) {
  return join(catalogue.entries(), " and ", [](const GameEntry& game) { return say(game.title); });
}

void fill(std::string& text, std::string_view mark, std::string_view value) {
  for (std::size_t at = 0; (at = text.find(mark, at)) != std::string::npos; at += value.size())
    text.replace(at, mark.size(), value);
}

}  // namespace

std::string help_file(std::string_view kind, const std::vector<CommandHelp>& commands,
                      const Catalogue& catalogue) {
  const bool is_man = kind == "man";
  const std::string generated =
      is_man ? join(commands, "", man_section)
             : join(std::vector(commands.rbegin(), commands.rend()), "",
                    [&](const CommandHelp& command) { return shell_case(command, catalogue); });
  std::string text(help_template(cat("tools/cli/playproof.", is_man ? "1" : kind)));
  const std::string& program = voice().program();
  fill(text, "{{commands}}\n", generated);
  fill(text, "{{program}}", program);
  fill(text, "{{Program}}", std::string(program).replace(0, 1, upper_ascii(program.substr(0, 1))));
  fill(text, "{{PROGRAM}}", upper_ascii(program));
  fill(text, "{{languages}}", language_codes(" "));
  fill(text, "{{games}}", game_titles(catalogue));
  return text;
}

}  // namespace playproof
