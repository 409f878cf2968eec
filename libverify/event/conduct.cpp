#include "libverify/event/conduct.hpp"

#include <utility>

#include "common/text.hpp"
#include "libverify/record/ending_words.hpp"

namespace playproof {

Conduct::Conduct(const Manifest& manifest)
    : in_season_(manifest.season.has_value()), has_clock_(manifest.move_time_ms != 0) {
  if (!in_season_) return;
  opens_ = latest_finish_ = manifest.season->opens;
  closes_ = manifest.season->closes;
}

std::vector<Finding> Conduct::see(const LogLine& line, const Entrant* member) {
  std::vector<Finding> findings;
  if (auto unmet = settle_excuse(line, member)) findings.push_back(std::move(*unmet));
  // Otherwise a referee could take one member's game for the closing, and go on with the others.
  const bool winds_up = line.closing || (line.ending && line.ending->cause == "closed");
  if (!winds_up && closed_game_) findings.push_back(*std::exchange(closed_game_, {}));
  if (line.kind == LogLine::Kind::kStart) {
    if (playing_.contains(*line.player->key)) {
      findings.emplace_back(
          line.number, reason::kTwoOpenGames,
          msg("as the lines stand, game {slot} begins while its player has another open",
              line.slot));
    }
    playing_.insert(*line.player->key);
  } else if (line.kind == LogLine::Kind::kGame) {
    if (auto finding = see_game(line)) findings.push_back(std::move(*finding));
  } else if (line.member && line.member->change.kind == Change::Kind::kCloses) {
    closes_ = line.member->change.closes;
    if (closes_ < latest_finish_) {
      findings.emplace_back(line.number, reason::kOutOfTime,
                            msg("the new closing time is before the event opened, or before a game "
                                "that has finished"));
    }
  } else if (line.closing && in_season_ && line.closing->time < closes_) {
    findings.emplace_back(
        line.number, reason::kOutOfTime,
        msg("the log was closed at {time}, but the event was to run until {closes}",
            format_time(line.closing->time), format_time(closes_)));
  }
  return findings;
}

std::optional<Finding> Conduct::see_game(const LogLine& line) {
  playing_.extract(*line.player->key);
  if (!line.ending->has_result()) return see_early_ending(line);
  const std::int64_t time = *line.ending->time;
  if (time < opens_ || time > closes_) {
    return Finding(line.number, reason::kOutOfTime,
                   msg("game {slot} finished at {time}, outside the event's dates", line.slot,
                       format_time(time)));
  }
  latest_finish_ = std::max(latest_finish_, time);
  return std::nullopt;
}

std::optional<Finding> Conduct::see_early_ending(const LogLine& line) {
  const Ending& ending = *line.ending;
  if (ending.kind == Ending::Kind::kVoided) return std::nullopt;
  Finding wrong(
      line.number, reason::kWrongEnding,
      msg("game {slot} ends as {ending} ({cause}), which the event's rules do not allow here",
          line.slot, ending_words(ending.kind), cause_words(ending.cause)));
  if (ending.kind != Ending::Kind::kAbandoned) return wrong;
  if (in_season_ && (ending.cause == "key-replaced" || ending.cause == "removed")) {
    excuse_ = {*line.player->key, ending.cause == "key-replaced", std::move(wrong)};
    return std::nullopt;
  }
  const bool is_allowed =
      in_season_ ? ending.cause == "closed" && ending.time >= closes_
                 : has_clock_ && (ending.cause == "timeout" || ending.cause == "disconnected");
  if (is_allowed && in_season_ && !closed_game_) closed_game_ = wrong;
  return is_allowed ? std::nullopt : std::optional(std::move(wrong));
}

std::optional<Finding> Conduct::settle_excuse(const LogLine& line, const Entrant* member) {
  if (!excuse_) return std::nullopt;
  Excuse excuse = *std::exchange(excuse_, {});
  if (member != nullptr && member->key == excuse.player) {
    const Change::Kind kind = line.member->change.kind;
    if (kind != Change::Kind::kRename && excuse.is_new_key == (kind == Change::Kind::kKey))
      return std::nullopt;
  }
  return std::move(excuse.otherwise);
}

}  // namespace playproof
