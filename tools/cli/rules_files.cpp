#include "tools/cli/rules_files.hpp"

#include "common/text.hpp"
#include "engine/core/words.hpp"
#include "libverify/record/shape.hpp"
#include "tools/kit/app/command_error.hpp"
#include "tools/kit/host/site.hpp"
#include "tools/kit/script/script.hpp"
#include "tools/posix/files/files.hpp"
#include "tools/posix/files/input.hpp"
#include "tools/terminal/console.hpp"

namespace playproof {
namespace {

const Rules& load_source(std::string_view bytes, const std::string& name, TerminalGames& games) {
  if (!games.engine)
    throw CommandError(
        msg("{file}: {problem}", name, msg("this program takes no rules in JavaScript")));
  try {
    return load_rules(games, games.engine, bytes);
  } catch (const Mistake& mistake) {
    throw CommandError(msg("{file}: {problem}", name, mistake.message));
  }
}

void load_file_or_folder(const std::string& path, TerminalGames& games) {
  if (path.empty()) throw CommandError(msg("{flag} needs a value", "--rules"));
  std::vector files{path};
  if (is_folder(path)) {
    files = files_below(path);
    std::erase_if(files, [&](const std::string& file) {
      return !is_rules_file(file) || !is_same_file(folder_of(file), path);
    });
  }
  if (files.empty()) throw CommandError(msg("there is no .js file in {folder}", path));
  for (const std::string& file : files) load_rules_file(file, games);
  games.rules_flags += cat(" --rules ", path);
}

}  // namespace

const Rules& load_rules_file(const std::string& path, TerminalGames& games) {
  return load_source(read_bytes(path, kMostRulesBytes + 1), path, games);
}

std::vector<char*> take_rules_flags(const std::vector<char*>& arguments, TerminalGames& games) {
  std::vector<char*> others;
  bool takes_flags = games.engine != nullptr;
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    const std::string argument = arguments[index];
    takes_flags = takes_flags && argument != "--";
    if (takes_flags && argument == "--rules") {
      load_file_or_folder(index + 1 < arguments.size() ? arguments[++index] : "", games);
    } else if (takes_flags && argument.starts_with("--rules=")) {
      load_file_or_folder(argument.substr(argument.find('=') + 1), games);
    } else {
      others.push_back(arguments[index]);
    }
  }
  return others;
}

void load_rules_named_in(const std::string& text, const std::string& event_file,
                         TerminalGames& games) {
  const JsonDocument document(text);
  const auto listed = document.root().peek("events");
  for (const Json& event :
       listed && listed->is_list() ? listed->items() : std::vector{document.root()}) {
    const auto rules = event.peek("rules");
    if (!rules || !rules->is_text() || !is_rules_file(rules->text())) continue;
    const std::string path(rules->text());
    games.name_by_file(path, load_rules_file(find_beside(event_file, path), games));
  }
}

void store_rules(Disk& disk, std::span<const Manifest> events, const Catalogue& games) {
  for (const Manifest& event : events) {
    const std::string& source = games.entry_for(find_rules(games.games(), event.rules)).source;
    const std::string fact = Disk::kRulesFacts + event.rules;
    if (!source.empty() && !disk.fact(fact)) disk.put(fact, source);
  }
}

void load_published_rules(const std::string& folder, TerminalGames& games) {
  const std::string logs = folder + "/logs";
  for (const std::string& file : is_folder(logs) ? files_below(logs) : std::vector<std::string>()) {
    try {
      if (is_rules_file(file)) load_rules_file(file, games);
    } catch (const CommandError& error) {
      warn(error.message);  // Anyone may have put it there, so it must not keep the server from
                            // starting.
    }
  }
}

void load_stored_rules(Disk& disk, TerminalGames& games) {
  for (const auto& [id, source] : disk.facts_below(Disk::kRulesFacts))
    load_source(source, rules_file_name(id), games);
}

void publish_rules(const std::string& folder, std::span<const Manifest> opened,
                   const Catalogue& games) {
  for (const Manifest& event : opened) {
    if (digest_in_id(event.rules).empty()) continue;
    const std::string path = cat(folder, '/', season_rules_name(event));
    if (is_folder(folder_of(path)) && !exists(path))
      write_file(path, games.entry_for(find_rules(games.games(), event.rules)).source);
  }
}

}  // namespace playproof
