// The games in a folder or a log, by the numbers that `games` prints and `--game` takes. What
// these queue throws CommandError, and the references must last until it is done.
#pragma once

#include "tools/kit/app/shell.hpp"
#include "tools/kit/view/summary.hpp"

namespace playproof {

// Ends the name of the file in which a program's standard error is kept.
constexpr std::string_view kErrorFileEnding = ".stderr";

struct StoredGame {
  std::size_t number = 0;
  std::string source;
  std::optional<GameSummary> summary;
  Message problem;  // Why there is none.
  std::size_t line = 0;
  std::string text;  // Of that line of a log.
};

// Every program built on Playproof saves in `shared_folder`, so others' games there are left out.
void list_games(Intake& intake, const Shell& shell, const std::string& folder,
                const std::string& shared_folder, const Catalogue& catalogue,
                const std::function<void(StoredGame)>& take);

struct LogListing {
  std::function<bool(StoredGame)> take;  // False to stop.
  Tell remark;                           // On what was left out.
  std::uint64_t from_number = 0;
  std::size_t after_line = 0;
};
Intake::Order logged_games_in(Source log, const Catalogue& catalogue, LogListing listing);

struct ChosenGame {
  Item item;
  bool is_from_log = false;
};
// From a code, a file with one game, or FILE:LINE; or with a number, from a folder or a log.
void choose_game(Intake& intake, Shell& shell, const std::string& argument,
                 std::optional<std::size_t> number, const Catalogue& catalogue, ChosenGame& chosen);

Message log_is_unchecked_note();

}  // namespace playproof
