// The kinds of argument that commands take, on top of CLI11.
#pragma once

#include <CLI/CLI.hpp>
#include <functional>

#include "common/cat.hpp"
#include "tools/cli/help_files.hpp"
#include "tools/kit/app/command_error.hpp"
#include "tools/terminal/console.hpp"

namespace playproof {

// CLI11 takes "[a,b]" for a list and "[[aa]]" for an escape, in ways that differ by version. A
// mark after the closing bracket hides both from it, and is taken off again.
constexpr char kShield = '\x01';

// The arguments as CLI11 takes them: the last one first.
inline std::vector<std::string> shielded(int argc, char** argv) {
  std::vector<std::string> arguments;
  for (int index = argc - 1; index > 0; --index) {
    std::string& argument = arguments.emplace_back(argv[index]);
    if (argument.ends_with(']') || argument.ends_with(kShield)) argument += kShield;
  }
  return arguments;
}

inline std::string unshielded(std::string argument) {
  if (argument.ends_with(kShield)) argument.pop_back();
  return argument;
}

// An empty value must count as given: `--roster "$UNSET"` may not mean "no roster".
template <typename Text>
CLI::Option* text(CLI::App& app, const char* flag, const char* value_name, Text& value,
                  const Message& help) {
  const auto store = [&value](const std::string& given) { value = unshielded(given); };
  return app.add_option_function<std::string>(flag, store, say(help))->type_name(value_name);
}

// Takes one value each time it is given.
inline CLI::Option* repeated(CLI::App& app, const char* flag, const char* value_name,
                             std::vector<std::string>& values, const Message& help) {
  const auto store = [&values](const CLI::results_t& given) {
    for (const std::string& value : given) values.push_back(unshielded(value));
    return true;
  };
  return app.add_option(flag, store, say(help))->type_name(value_name)->take_all();
}

inline CLI::Option* positionals(CLI::App& app, const char* name, std::vector<std::string>& values,
                                const Message& help) {
  // Expecting more than can come makes CLI11 take them all.
  return repeated(app, name, "", values, help)->expected(1 << 24)->required();
}

inline bool takes_many(const CLI::Option& option) {
  return option.get_positional() && option.get_expected_max() > 1;
}

inline CLI::Option* switch_flag(CLI::App& app, const char* name, bool& value, const Message& help) {
  return app.add_flag(name, value, say(help));
}

inline CLI::Option* on_number(CLI::App& app, const std::string& flag, const char* value_name,
                              const std::function<void(std::size_t)>& take, std::size_t least,
                              std::size_t most, const Message& help) {
  const auto store = [take, flag, least, most](const std::string& given) {
    const auto parsed = parse_score(given);
    if (!parsed || *parsed < least || *parsed > most)
      throw CommandError(
          msg("{flag} takes a whole number from {least} to {most}", flag, least, most));
    take(static_cast<std::size_t>(*parsed));
  };
  return app.add_option_function<std::string>(flag, store, say(help))->type_name(value_name);
}

template <typename Number>
CLI::Option* number(CLI::App& app, const char* flag, const char* value_name, Number& value,
                    std::size_t least, std::size_t most, const Message& help) {
  return on_number(
      app, flag, value_name, [&value](std::size_t given) { value = given; }, least, most, help);
}

// Adds the command and all below it, each before its subcommands.
inline void describe(const CLI::App& app, const std::string& path,
                     std::vector<CommandHelp>& commands) {
  CommandHelp command{path, app.get_description()};
  for (const CLI::Option* option : app.get_options()) {
    if (option->get_group().empty()) continue;
    const std::string value = option->get_items_expected_max() == 0 ? "" : option->get_type_name();
    command.arguments.push_back(
        {option->get_positional() ? "" : option->get_name(),
         value.empty() && option->get_positional() ? option->get_name() + "..." : value,
         option->get_description()});
  }
  const std::vector<const CLI::App*> below = app.get_subcommands({});
  for (const CLI::App* each : below) command.subcommands.push_back(each->get_name());
  commands.push_back(std::move(command));
  for (const CLI::App* each : below)
    describe(*each, cat(path, path.empty() ? "" : " ", each->get_name()), commands);
}

}  // namespace playproof
