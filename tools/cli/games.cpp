#include <set>

#include "common/text.hpp"
#include "tools/cli/commands.hpp"
#include "tools/kit/report/json.hpp"
#include "tools/kit/view/columns.hpp"
#include "tools/posix/files/files.hpp"
#include "tools/posix/files/input.hpp"
#include "tools/terminal/console.hpp"
#include "tools/terminal/my_games.hpp"
#include "tools/terminal/program_shell.hpp"

namespace playproof {

ExitStatus GamesCommand::run(const TerminalGames& games) const {
  const std::string path = place.empty() ? games_folder() : place;
  const bool is_log = !place.empty() && (place == "-" || !is_folder(place));
  const GameFilter filter{player ? std::optional(nfc(trim(*player))) : std::nullopt, won, lost};
  PersonalFigures figures;
  std::size_t listed = 0;
  std::size_t unread = 0;
  constexpr std::size_t kMostNames = 20;
  std::set<std::string> names;  // To help with a misspelt one.
  const auto list = [&](const StoredGame& game) {
    ++listed;
    if (json) {
      print_raw(games_json(game.number, game.source, *game.summary));
      return;
    }
    if (!is_log) figures.add(*game.summary, game.number, games);
    print(cat(align_right(cat(game.number), 5), "  ",
              is_log ? say(game.summary->account()) : line_for(*game.summary, games), '\n'));
  };
  const auto take = [&](const StoredGame& game) {
    if (!game.summary) {
      ++unread;
      warn(msg("{source} is not listed: {problem}", game.source, game.problem));
    } else if (is_log && (won || lost) && !player && !game.summary->seat) {
      throw CommandError(msg("in a tournament, say whose wins or losses with --player NAME"));
    } else if (filter.passes(*game.summary)) {
      list(game);
    } else if (names.size() < kMostNames) {
      for (const Seat& seat : game.summary->record.header.seats) names.insert(seat.name);
    }
  };
  const ProgramShell shell(games);
  if (is_log) {
    const auto take_all = [&](const StoredGame& game) {
      take(game);
      return true;
    };
    fetch_for(logged_games_in(file_at(shell, path), games, {take_all, note}));
  } else if (exists(path)) {
    shell.list(path, take);
  }

  if (listed == 0) {
    note(player || won || lost || unread > 0 ? msg("No game in {place} fits.", path)
                                             : msg("There are no games in {place}.", path));
    if (player && !names.empty() && !names.contains(*filter.name))
      note(msg("Among its players are: {names}", join(names, ", ")));
  } else if (!json) {
    print("\n");
    if (!won && !lost) {
      for (const PersonalFigures::Line& line : figures.lines())
        print_line(msg("{figures}; see game {number}.", line.words, line.game));
    }
    print_line(msg("This list checks nothing. To check and see a game: {program} {arguments}",
                   cat("replay ", path, " --game N")));
  }
  return unread > 0 ? kInconclusive : kSuccess;
}

}  // namespace playproof
