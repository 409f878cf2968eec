#include <algorithm>

#include "common/cat.hpp"
#include "common/text.hpp"
#include "libverify/record/deal.hpp"
#include "libverify/record/judgement.hpp"
#include "tools/kit/report/verdict_words.hpp"
#include "tools/kit/scan/file_kind.hpp"
#include "tools/kit/view/columns.hpp"
#include "tools/posix/command_error.hpp"
#include "tools/posix/files.hpp"
#include "tools/posix/input.hpp"
#include "tools/terminal/console.hpp"
#include "tools/terminal/known_referees.hpp"
#include "tools/terminal/screens.hpp"
#include "tools/terminal/widgets.hpp"

namespace playproof {
namespace {

struct SavedGame {
  std::string path;
  Report report;
};

// Every program built on Playproof saves in one folder, under names that hold the game's.
bool is_of_another_program(const SavedGame& saved, const Catalogue& known) {
  const std::string name = file_name_of(saved.path);
  return saved.report.reason == reason::kUnknownRules &&
         std::ranges::none_of(known.entries(), [&](const GameEntry& game) {
           return name.find(cat('-', game.name, '-')) != std::string::npos;
         });
}

// Newest first, since their names begin with the time.
std::vector<SavedGame> saved_games(const Catalogue& known) {
  constexpr std::size_t kMostListed = 500;
  std::vector<SavedGame> games;
  std::vector<std::string> paths =
      is_folder(games_folder()) ? files_below(games_folder()) : std::vector<std::string>();
  std::ranges::reverse(paths);
  for (const std::string& path : paths) {
    if (games.size() == kMostListed) break;
    try {
      const std::string text = read_small_file(path);
      if (is_kept_by_member(path, text)) continue;
      games.push_back({path, verify(text, known.games())});
      if (is_of_another_program(games.back(), known)) games.pop_back();
    } catch (const CommandError& error) {
      games.push_back({path, report_of(Judgement{reason::kMalformed, error.message})});
    }
  }
  return games;
}

bool can_resume(const Report& report, const PublicKey& key) {
  return report.reason == reason::kUnfinished && report.record->header.player_key &&
         report.record->header.player_key->same_key(key);
}

Message state_of(const Report& report, const PublicKey& key) {
  if (can_resume(report, key)) {
    if (report.record->header.referee_key) return msg("begun with a referee: go back");
    return plural("unfinished after {count} move: go on", "unfinished after {count} moves: go on",
                  report.record->moves.size());
  }
  if (report.verdict != Verdict::kValid) return verdict_words(report.verdict);
  if (!report.seat) return msg("finished");
  const Score score = report.scores[*report.seat];
  return report.won() ? msg("won with {score}", score) : msg("lost with {score}", score);
}

// Nothing if the player backs out.
std::optional<GameToResume> way_back(Screen& screen, const SavedGame& game) {
  const Header& header = game.report.record->header;
  if (!header.referee_key) return GameToResume{game.path};
  const auto address =
      edit_line(screen, say("Address"), address_of_referee(*event_of(header)), [&] {
        screen.put_title(say("Back to a refereed game"));
        screen.put(2, 2, say("Give the referee's address, as HOST:PORT."));
        screen.put(3, 2,
                   say("The game goes on if it is open; if it has ended, you get its record."));
      });
  if (!address || trim(*address).empty()) return std::nullopt;
  return GameToResume{game.path, std::string(trim(*address)), header.referee_key->text()};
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

std::optional<GameToResume> browse_saved_games(Screen& screen, const TerminalGames& games,
                                               const PublicKey& key) {
  const std::vector<SavedGame> saved = saved_games(games);
  std::vector<std::string> lines;
  lines.reserve(saved.size() + 1);
  for (const auto& [path, report] : saved)
    lines.push_back(cat(fit(file_name_of(path), 42), ' ', say(state_of(report, key))));
  if (saved.empty()) lines.push_back(say("There are none yet."));
  const std::string title = say("Saved games");
  for (auto chosen = pick(screen, title, lines); chosen && !saved.empty();
       chosen = pick(screen, title, lines, *chosen)) {
    const Report& report = saved[*chosen].report;
    if (can_resume(report, key)) {
      if (auto game = way_back(screen, saved[*chosen])) return game;
    } else if (!show_replay(screen, games, report)) {
      lines[*chosen] = say("Cannot be shown: {reason}", message_of(report));
    }
  }
  return std::nullopt;
}

}  // namespace playproof
