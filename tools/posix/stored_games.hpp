// The games in a folder, by the numbers that `games` prints and `--game` takes.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "tools/kit/scan/items.hpp"
#include "tools/kit/view/summary.hpp"

namespace playproof {

struct StoredGame {
  std::size_t number = 0;
  std::string source;
  std::optional<GameSummary> summary;
  Message problem;  // Why there is none.
};

// These throw CommandError.
void list_games(const std::string& path, const Catalogue& catalogue,
                const std::function<void(StoredGame)>& take);
Item read_numbered_game(const std::string& path, std::size_t number, const Catalogue& catalogue);

}  // namespace playproof
