#include "tools/terminal/my_games.hpp"

#include "common/cat.hpp"
#include "common/text.hpp"
#include "libverify/record/deal.hpp"
#include "libverify/record/judgement.hpp"
#include "tools/kit/app/command_error.hpp"
#include "tools/kit/view/columns.hpp"
#include "tools/posix/files/files.hpp"
#include "tools/posix/files/input.hpp"
#include "tools/posix/process/clock.hpp"
#include "tools/terminal/console.hpp"
#include "tools/terminal/known_referees.hpp"
#include "tools/terminal/program_shell.hpp"
#include "tools/terminal/widgets.hpp"

namespace playproof {
namespace {

struct Shelf {
  std::vector<std::string> lines;
  std::vector<std::string> files;  // What each line opens; empty for a gap.
};

Shelf shelf_of(const Catalogue& catalogue) {
  Shelf games;
  PersonalFigures figures;
  if (is_folder(games_folder())) {
    ProgramShell(catalogue).list(games_folder(), [&](StoredGame game) {
      if (game.summary) figures.add(*game.summary, games.files.size(), catalogue);
      games.lines.push_back(
          game.summary ? line_for(*game.summary, catalogue)
                       : say("{file}: {problem}", file_name_of(game.source), game.problem));
      games.files.push_back(std::move(game.source));
    });
  }
  Shelf shelf;
  for (const PersonalFigures::Line& line : figures.lines()) {
    shelf.lines.push_back(say(line.words));
    shelf.files.push_back(games.files[line.game]);
  }
  if (!shelf.lines.empty() || games.lines.empty()) {
    shelf.lines.push_back(games.lines.empty() ? say("There are none yet.") : "");
    shelf.files.emplace_back();
  }
  // Newest first, since their names begin with the time.
  shelf.lines.insert(shelf.lines.end(), games.lines.rbegin(), games.lines.rend());
  shelf.files.insert(shelf.files.end(), games.files.rbegin(), games.files.rend());
  return shelf;
}

Report report_on(const std::string& file, const Registry& games) {
  try {
    return verify(read_small_file(file), games);
  } catch (const CommandError& error) {
    return report_of(Judgement{reason::kMalformed, error.message});
  }
}

bool can_resume(const Report& report, const PublicKey& key) {
  return report.reason == reason::kUnfinished && report.record->header.player_key &&
         report.record->header.player_key->same_key(key);
}

// Nothing if the player backs out.
std::optional<GameToResume> way_back(Screen& screen, const std::string& file,
                                     const Header& header) {
  if (!header.referee_key) return GameToResume{file};
  const auto address =
      edit_line(screen, say("Address"), address_of_referee(*event_of(header)), [&] {
        screen.put_title(say("Back to a refereed game"));
        screen.put(2, 2, say("Give the referee's address, as HOST:PORT."));
        screen.put(3, 2,
                   say("The game goes on if it is open; if it has ended, you get its record."));
      });
  if (!address || trim(*address).empty()) return std::nullopt;
  return GameToResume{file, std::string(trim(*address)), header.referee_key->text()};
}

// False if not even its deal can be shown.
bool show_replay(Screen& screen, const TerminalGames& games, const Report& report) {
  const Rules* rules = report.record ? games.games().find(report.record->header.rules) : nullptr;
  if (rules == nullptr) return false;
  Timeline timeline(*report.record, *rules, report.move);
  if (!timeline.has_start()) return false;
  step_through(screen, games, report, timeline, report.move ? timeline.moves().size() : 0);
  return true;
}

}  // namespace

std::string line_for(const GameSummary& game, const Catalogue& catalogue) {
  const std::optional<Ending>& ending = game.record.ending;
  return cat(
      fit(ending && ending->time ? local_time_text(*ending->time, "%Y-%m-%d %H:%M") : "", 18),
      say("{game}: {result}", game.title(catalogue), game.result()));
}

std::optional<GameToResume> browse_my_games(Screen& screen, const TerminalGames& games,
                                            const PublicKey& key) {
  auto [lines, files] = shelf_of(games);
  const std::string title = say("My games");
  for (auto chosen = pick(screen, title, lines); chosen;
       chosen = pick(screen, title, lines, *chosen)) {
    const std::string& file = files[*chosen];
    if (file.empty()) break;
    const Report report = report_on(file, games.games());
    if (can_resume(report, key)) {
      if (auto game = way_back(screen, file, report.record->header)) return game;
    } else if (!show_replay(screen, games, report)) {
      lines[*chosen] = say("Cannot be shown: {reason}", message_of(report));
    }
  }
  return std::nullopt;
}

}  // namespace playproof
