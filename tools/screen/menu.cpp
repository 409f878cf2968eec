#include <algorithm>

#include "engine/core/cat.hpp"
#include "tools/games/catalogue.hpp"
#include "tools/input/items.hpp"
#include "tools/screen/screens.hpp"
#include "tools/screen/widgets.hpp"
#include "tools/system/failure.hpp"
#include "tools/system/terminal.hpp"

namespace playproof {
namespace {

struct SavedGame {
  std::string path;
  Report report;
};

// Newest first, since their names begin with the time.
std::vector<SavedGame> saved_games() {
  constexpr std::size_t kMostListed = 500;
  std::vector<SavedGame> games;
  std::vector<std::string> paths =
      is_folder(games_folder()) ? files_below(games_folder()) : std::vector<std::string>();
  std::ranges::reverse(paths);
  for (const std::string& path : paths) {
    if (games.size() == kMostListed) break;
    try {
      games.push_back({path, verify(read_small_file(path), builtin_games())});
    } catch (const Failure& failure) {
      games.push_back({path, report_of(Refusal(reason::kMalformed, failure.what()))});
    }
  }
  return games;
}

bool can_resume(const Report& report, const PublicKey& key) {
  return report.reason == reason::kUnfinished.word && !report.record->header.referee_key &&
         report.record->header.player_key->same_key(key);
}

std::string line_for(const SavedGame& game, const PublicKey& key) {
  const Report& report = game.report;
  std::string state(to_string(report.verdict));
  if (can_resume(report, key)) {
    state = cat("unfinished after ", counted(report.record->moves.size(), "move"), ": go on");
  } else if (report.verdict == Verdict::kValid) {
    state = report.seat
                ? cat(report.won() ? "won with " : "lost with ", report.scores[*report.seat])
                : "finished";
  }
  return cat(fit(file_name_of(game.path), 42), ' ', state);
}

std::optional<std::string> browse_saved_games(Screen& screen, const PublicKey& key) {
  const std::vector<SavedGame> games = saved_games();
  std::vector<std::string> lines;
  lines.reserve(games.size() + 1);
  for (const SavedGame& game : games) lines.push_back(line_for(game, key));
  if (games.empty()) lines.emplace_back("There are none yet.");
  for (auto chosen = pick(screen, "Saved games", lines); chosen && !games.empty();
       chosen = pick(screen, "Saved games", lines, *chosen)) {
    const Report& report = games[*chosen].report;
    if (can_resume(report, key)) return games[*chosen].path;
    std::optional<Timeline> timeline;
    if (report.record) timeline.emplace(*report.record, report.move);
    if (timeline && timeline->has_start()) {
      step_through(screen, report, *timeline, report.move ? timeline->moves().size() : 0);
    } else {
      lines[*chosen] = "Cannot be shown: " + report.message;
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<MenuChoice> run_menu(Screen& screen, const GamePlan& plan, const PublicKey& key) {
  const auto games = catalogue();
  std::vector<std::string> entries;
  for (const GameEntry& game : games)
    entries.push_back(cat("Play ", game.title, ", ", game.summary));
  for (const GameEntry& game : games) entries.push_back(cat("The rules of ", game.title));
  entries.insert(entries.end(), {"Saved games", "Quit"});

  for (auto chosen = pick(screen, "Playproof", entries); chosen && *chosen + 1 < entries.size();
       chosen = pick(screen, "Playproof", entries, *chosen)) {
    const GameEntry& game = games[*chosen % games.size()];
    if (*chosen < games.size()) {
      GamePlan wanted = plan;
      wanted.rules = &rules_named(game.name);
      wanted.seats = GamePlan::usual_seats(*wanted.rules);
      wanted.seats[0].name = plan.seats.at(0).name;
      if (set_up(screen, wanted)) return wanted;
    } else if (*chosen < 2 * games.size()) {
      show_manual(screen, game.title, game.manual());
    } else if (auto path = browse_saved_games(screen, key)) {
      return *path;
    }
  }
  return std::nullopt;
}

}  // namespace playproof
