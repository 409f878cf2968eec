#include "tools/kit/report/notable_games.hpp"

#include <algorithm>

#include "libverify/record/ending_words.hpp"
#include "libverify/record/stand_ins.hpp"

namespace playproof {

constexpr std::size_t kMostNotable = 20;  // Of each kind.

void NotableGames::see(const LogLine& line) {
  if (line.kind != LogLine::Kind::kGame || line.is_void_line) return;
  if (line.fault) {
    if (faulty_.size() < kMostNotable)
      faulty_[line.number] = {line.number, line.slot, {}, {}, {}, verbatim(line.fault->reason)};
    return;
  }
  const Ending& ending = *line.ending;
  for (std::size_t seat = 0; seat < (line.player ? 1 : line.entrants.size()); ++seat) {
    const Who who = line.player ? Who{0, *line.player->key} : Who{line.entrants[seat], {}};
    const auto game = [&](std::optional<Score> score, Message why) {
      return Game{line.number, line.slot,     who, line.player ? line.player->name : "",
                  score,       std::move(why)};
    };
    const StandIn* stand_in = stand_in_for(line.stand_ins, seat);
    if (stand_in != nullptr || (ending.kind == Ending::Kind::kForfeit && ending.seat == seat)) {
      const Message cause = cause_words(stand_in != nullptr ? stand_in->cause : ending.cause);
      forfeits_.emplace(who, game({}, msg("forfeit ({cause})", cause)));
    } else if (ending.has_result() && best_[who].score < ending.scores[seat]) {
      best_[who] = game(ending.scores[seat], msg("their highest score"));
    }
  }
}

void NotableGames::choose(const Audit& audit) {
  const auto best = std::exchange(best_, {});
  const auto forfeits = std::exchange(forfeits_, {});
  if (!audit.event) return;
  for (const auto& [line, game] : faulty_) chosen_.push_back(game);
  // In a false log, a game that is sound in itself may not count, nor be whose it says.
  if (audit.verdict == Verdict::kInvalid) return;
  const Event& event = *audit.event;
  for (const auto* kind : {&best, &forfeits}) {
    std::vector<Game> games;
    for (const auto& [who, game] : *kind) games.push_back(game);
    std::ranges::stable_sort(games, std::greater(), &Game::score);
    games.resize(std::min(games.size(), kMostNotable));
    for (Game& game : games) {
      if (!event.manifest().refereed()) {
        game.name = event.manifest().entrants[game.who.first].name;
      } else if (const Entrant* member = audit.members.known_as(game.name)) {
        game.name = member->name;
      } else {
        game.name = event.name_for(game.who.second, game.name);
      }
      chosen_.push_back(std::move(game));
    }
  }
}

bool NotableGames::wants_lines_after(std::size_t number) const {
  return std::ranges::any_of(chosen_, [&](const Game& game) { return game.line > number; });
}

void NotableGames::take_line(std::size_t number, std::string_view text, std::size_t& room) {
  constexpr std::size_t kLongestInAddress = 32768;
  for (Game& game : chosen_) {
    if (game.line != number || text.size() > std::min(room, kLongestInAddress)) continue;
    game.text = text;
    room -= text.size();
  }
}

Listing NotableGames::listing(const Voice& voice) const {
  Listing listing{.title = msg("Games to watch"), .main_columns = 3};
  if (chosen_.empty()) return listing;
  listing.cells = {{voice.say("game"), voice.say("name"), voice.say("score"), voice.say("why"),
                    voice.say("line")}};
  for (const Game& game : chosen_) {
    listing.cells.push_back({game.slot == 0 ? "-" : cat(game.slot), game.name,
                             game.score ? format_score(*game.score) : "", voice.say(game.why),
                             cat(game.line)});
    listing.extras.push_back({{.file = game.text}});
  }
  listing.notes = {msg("To watch any other game, open the log in the page.")};
  return listing;
}

}  // namespace playproof
