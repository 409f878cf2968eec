#include "tools/posix/stored_games.hpp"

#include <algorithm>

#include "tools/posix/command_error.hpp"
#include "tools/posix/files.hpp"
#include "tools/posix/input.hpp"
#include "tools/posix/item_reader.hpp"

namespace playproof {
namespace {

// Every program built on Playproof saves in one folder, under names that hold the game's.
bool is_of_another_program(const std::string& file, const Catalogue& known) {
  return file.starts_with(games_folder()) &&
         std::ranges::none_of(known.entries(), [&](const GameEntry& game) {
           return file_name_of(file).find(cat('-', game.name, '-')) != std::string::npos;
         });
}

}  // namespace

void list_games(const std::string& path, const Catalogue& catalogue,
                const std::function<void(StoredGame)>& take) {
  std::size_t number = 0;
  for (const std::string& file : files_below(path)) {
    StoredGame game{++number, file};
    try {
      const std::string text = read_small_file(file);
      if (is_kept_by_member(file, text)) continue;
      game.summary = GameSummary::of_file(text, catalogue);
    } catch (const BadData& bad) {
      if (bad.reason == reason::kUnknownRules && is_of_another_program(file, catalogue)) continue;
      game.problem = bad.message;
    } catch (const CommandError& error) {
      game.problem = error.message;
    }
    take(std::move(game));
  }
}

Item read_numbered_game(const std::string& path, std::size_t number, const Catalogue& catalogue) {
  const std::vector<std::string> files = files_below(path);
  if (number > files.size()) {
    throw CommandError(
        msg("{file} has no game {number}; `{program} games` lists its games", path, number));
  }
  return read_one_item(files[number - 1], catalogue, [](const Notice&) {});
}

}  // namespace playproof
