#include "tools/cli/language.hpp"

#include <cstdlib>

#include "common/text.hpp"
#include "tools/kit/app/command_error.hpp"
#include "tools/kit/view/languages.hpp"
#include "tools/terminal/console.hpp"

namespace playproof {
namespace {

std::string_view variable_or_empty(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

// Only the names are read, so the locale need not be installed.
std::optional<Voice> voice_of_locale(const std::string& program) {
  for (const std::string_view wish : split(variable_or_empty("LANGUAGE"), ':')) {
    if (auto found = voice_in(wish, program)) return found;
  }
  for (const char* name : {"LC_ALL", "LC_MESSAGES", "LANG"}) {
    if (const std::string_view locale = variable_or_empty(name); !locale.empty())
      return voice_in(locale, program);
  }
  return std::nullopt;
}

}  // namespace

std::vector<char*> choose_language(int argc, char** argv) {
  const std::string program = voice().program();
  if (const auto found = is_utf8_locale() ? voice_of_locale(program) : std::nullopt)
    set_voice(*found);
  std::vector<char*> others;
  std::optional<std::string_view> asked;
  bool takes_flags = true;
  for (int index = 0; index < argc; ++index) {
    const std::string_view argument = argv[index];
    takes_flags = takes_flags && argument != "--";
    if (takes_flags && argument == "--lang") {
      asked = index + 1 < argc ? argv[++index] : "";
    } else if (takes_flags && argument.starts_with("--lang=")) {
      asked = argument.substr(argument.find('=') + 1);
    } else {
      others.push_back(argv[index]);
    }
  }
  if (!asked) return others;
  const auto found = voice_in(*asked, program);
  if (!found) {
    throw CommandError(
        msg("--lang {language} is not a language of this release; the languages are en, {others}",
            in_quotes(*asked),
            join(translated_languages(), ", ", [](const Language& each) { return each.code; })));
  }
  if (is_utf8_locale()) {
    set_voice(*found);
  } else if (language_of(*found) != language_of(Voice())) {
    warn(msg("--lang needs a locale in UTF-8, so this is in English; set LC_ALL=C.UTF-8"));
  }
  return others;
}

}  // namespace playproof
