#include <algorithm>

#include "common/encoding.hpp"
#include "common/text.hpp"
#include "tools/cli/commands.hpp"
#include "tools/kit/report/json.hpp"
#include "tools/kit/view/columns.hpp"
#include "tools/posix/files.hpp"
#include "tools/posix/stored_games.hpp"
#include "tools/terminal/console.hpp"
#include "tools/terminal/my_games.hpp"

namespace playproof {
namespace {

bool has_lost(const GameSummary& game, std::size_t seat) {
  const std::optional<Ending>& ending = game.record.ending;
  if (game.finished) return !game.won_by(seat);
  return ending && ending->kind != Ending::Kind::kVoided && ending->seat == seat;
}

bool is_wanted(const GamesCommand& command, const std::optional<std::string>& name,
               const GameSummary& game) {
  if (!name && !command.won && !command.lost) return true;
  const std::vector<Seat>& seats = game.record.header.seats;
  for (std::size_t seat = 0; seat < seats.size(); ++seat) {
    if ((name ? seats[seat].name == *name : game.seat == seat) &&
        (!command.won || game.won_by(seat)) && (!command.lost || has_lost(game, seat)))
      return true;
  }
  return false;
}

}  // namespace

ExitStatus GamesCommand::run(const TerminalGames& games) const {
  const std::string path = place.empty() ? games_folder() : place;
  const auto name = player ? std::optional(nfc(trim(to_utf8(*player)))) : std::nullopt;
  PersonalFigures figures;
  std::size_t listed = 0;
  std::size_t unread = 0;
  const auto take = [&](const StoredGame& game) {
    if (!game.summary) {
      ++unread;
      warn(msg("{source} is not listed: {problem}", game.source, game.problem));
    } else if (is_wanted(*this, name, *game.summary)) {
      ++listed;
      figures.add(*game.summary, game.number, games);
      json ? print_raw(games_json(game.number, game.source, *game.summary))
           : print(
                 cat(align_right(cat(game.number), 5), "  ", line_for(*game.summary, games), '\n'));
    }
  };
  if (!place.empty() || exists(path)) list_games(path, games, take);

  if (listed == 0) {
    note(name || won || lost ? msg("No game in {place} fits.", path)
                             : msg("There are no games in {place}.", path));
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
