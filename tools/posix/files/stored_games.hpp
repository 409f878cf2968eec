// The games in a folder or a log, by the numbers that `games` prints and `--game` takes.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "tools/kit/view/summary.hpp"
#include "tools/posix/files/item_reader.hpp"

namespace playproof {

struct StoredGame {
  std::size_t number = 0;
  std::string source;
  std::optional<GameSummary> summary;
  Message problem;  // Why there is none.
};

using TakeGame = std::function<void(StoredGame)>;

// These throw CommandError.
void list_games(const std::string& folder, const Catalogue& catalogue, const TakeGame& take);
// It returns remarks on what it left out.
std::vector<Message> list_logged_games(const std::string& log, const Catalogue& catalogue,
                                       const TakeGame& take);

struct ChosenGame {
  Item item;
  bool is_from_log = false;
};
// From a code, a file with one game, or FILE:LINE; or with a number, from a folder or a log.
ChosenGame choose_game(const std::string& argument, std::optional<std::size_t> number,
                       const Catalogue& catalogue, const ItemReader::TakeNotice& take_notice);

}  // namespace playproof
