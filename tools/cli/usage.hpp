// The text of --help and of a wrong call. CLI11's own is English, counts bytes for columns, and
// differs by version.
#pragma once

#include <CLI/CLI.hpp>

#include "common/text.hpp"
#include "tools/cli/arguments.hpp"
#include "tools/kit/view/columns.hpp"
#include "tools/kit/view/languages.hpp"

namespace playproof {

inline std::string help_row(const std::string& name, const std::string& help) {
  constexpr std::size_t kNameWidth = 28;
  const std::string next_line = '\n' + std::string(2 + kNameWidth, ' ');
  // A translation may be much wider, and the terminal would break it within a word.
  const auto wrapped = [](const std::string& text, std::size_t width, const std::string& indent) {
    return language_of(voice()) == language_of(Voice()) ? text : join(wrap(text, width), indent);
  };
  return cat("  ",
             width_of(name) < kNameWidth ? fit(name, kNameWidth)
                                         : wrapped(name, 73, "\n      ") + next_line,
             wrapped(help, 77 - kNameWidth, next_line), '\n');
}

inline std::string positional_name(const std::string& name) {
  for (const Message& known : {msg("command"), msg("event"), msg("file"), msg("first"),
                               msg("folder"), msg("game"), msg("inputs"), msg("key"), msg("logs"),
                               msg("name"), msg("names"), msg("season"), msg("second")}) {
    if (known.english() == name) return say(known);
  }
  return name;
}

inline std::string help_row(const CLI::App& app, const CLI::Option& option) {
  const auto names = [&](const std::set<CLI::Option*>& chosen) {
    std::vector<std::string> found;
    for (const CLI::Option* each : app.get_options()) {
      if (std::ranges::count(chosen, each) > 0) found.push_back(each->get_name());
    }
    return join(found, " ");
  };
  std::vector<std::string> words{option.get_positional() ? positional_name(option.get_name())
                                                         : option.get_name(false, true)};
  if (option.get_items_expected_max() > 0)
    words.push_back(takes_many(option) ? "..." : option.get_type_name());
  if (option.get_required() && !takes_many(option)) words.push_back(say("REQUIRED"));
  if (!option.get_needs().empty())
    words.push_back(say("Needs: {flags}", names(option.get_needs())));
  if (!option.get_excludes().empty())
    words.push_back(say("Excludes: {flags}", names(option.get_excludes())));
  return help_row(join(words, " "), option.get_description());
}

// `call` is how the command is typed, such as "playproof key new".
inline std::string help_text(const CLI::App& app, std::string call) {
  call += cat(" [", say("OPTIONS"), ']');
  std::string places;
  std::string flags;
  std::string commands;
  for (const CLI::Option* option : app.get_options()) {
    if (option->get_group().empty()) continue;
    (option->get_positional() ? places : flags) += help_row(app, *option);
    if (!option->get_positional()) continue;
    const std::string name =
        positional_name(option->get_name()) + (takes_many(*option) ? "..." : "");
    call += option->get_required() ? cat(' ', name) : cat(" [", name, ']');
  }
  for (const CLI::App* below : app.get_subcommands({}))
    commands += help_row(below->get_name(), below->get_description());
  if (!commands.empty()) {
    const std::string name = say("SUBCOMMAND");
    call += app.get_require_subcommand_min() > 0 ? cat(' ', name) : cat(" [", name, ']');
  }
  const auto section = [](const Message& title, const std::string& rows) {
    return rows.empty() ? "" : cat('\n', say(title), '\n', rows);
  };
  return cat(app.get_description(), '\n', say("Usage: {call}", call), '\n',
             section(msg("Positionals:"), places), section(msg("Options:"), flags),
             section(msg("Subcommands:"), commands), '\n', app.get_footer(), '\n');
}

// CLI11 names the arguments only in its text. A text of another shape is passed on as it is.
inline Message mistake_in_call(const CLI::ParseError& error) {
  std::string text = error.what();
  std::erase(text, kShield);
  const std::string kind = error.get_name();
  const std::string first = text.substr(0, text.find_first_of(": "));
  const std::string last = text.substr(text.rfind(' ') + 1);
  constexpr std::string_view kExtras = "not expected: ";
  if (const std::size_t at = text.find(kExtras); at != std::string::npos) {
    const std::string extras = text.substr(at + kExtras.size());
    return text.find("arguments were") < at
               ? msg("The following arguments were not expected: {arguments}", extras)
               : msg("The following argument was not expected: {argument}", extras);
  }
  if (text == "A subcommand is required") return msg("A subcommand is required");
  if (kind == "RequiredError") return msg("{argument} is required", positional_name(first));
  if (kind == "RequiresError") return msg("{argument} requires {other}", first, last);
  if (kind == "ExcludesError") return msg("{argument} excludes {other}", first, last);
  if (kind == "ArgumentMismatch" && last == "missing") return msg("{flag} needs a value", first);
  if (kind == "ArgumentMismatch" && lower_ascii(text).find("at most 1 ") != std::string::npos)
    return msg("{flag} may be given only once", first);
  if (const std::size_t at = text.find("--"); kind == "ConversionError" && at != std::string::npos)
    return msg("{flag} takes no value", text.substr(at, text.find_first_of(": ", at) - at));
  return verbatim(text);
}

}  // namespace playproof
