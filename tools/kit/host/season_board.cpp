// A board: a season that makes its own calendar, and needs no moderator.
#include "common/text.hpp"
#include "engine/core/words.hpp"
#include "libverify/json/json_writer.hpp"
#include "libverify/record/names.hpp"
#include "tools/kit/host/event_file.hpp"
#include "tools/kit/host/season_host.hpp"

namespace playproof {
namespace {

constexpr const char* kHeldSinceFact = "held-since";

// The last second of Sunday, in UTC. 1970 began on a Thursday.
std::int64_t end_of_week(std::int64_t time) {
  constexpr std::int64_t kDay = 86'400;
  return time - (time + 3 * kDay) % (7 * kDay) + 7 * kDay - 1;
}

// New rules or a moderator can end a week on the day that it began.
std::string name_of_week(std::int64_t opens, std::span<const Manifest> earlier) {
  const std::string day = format_time(opens).substr(0, 10);
  const auto namesakes = std::ranges::count_if(
      earlier, [&](const Manifest& week) { return week.name.starts_with(day); });
  return namesakes == 0 ? day : cat(day, " (", namesakes + 1, ')');
}

}  // namespace

void SeasonHost::follow_board(const Rules& rules, const std::string& title, Moment now) {
  hold_store();
  if (!rules.certified)
    throw Mistake(msg("a referee plays only a certified set-up, which {rules} lacks", rules.name));
  const std::string name(name_in_id(rules.id()));
  plan_ = {.name = new_name_problem(title, {}) ? name : nfc(title), .is_open = true};
  if (ledger().position() > 0 || events_in_calendar(disk()) > 0) {
    if (ledger().position() == 0 || !ledger().outlines()[0].season->is_board)
      throw Mistake(msg("that folder holds a season; go on with it by `{program} season run`"));
    const Manifest& latest = ledger().outlines().back();
    // A slip of the folder must not close another game's week.
    if (game_name_of(*setting().games.find(latest.rules)) != game_name_of(rules))
      throw Mistake(msg("that folder holds the board of {rules}; give this game another with --out",
                        name_in_id(latest.rules)));
    plan_.name = latest.season->name;
  }
  weekly_ = with_usual_scoring(certified_event(rules), setting().games);
  weekly_->season = {.name = plan_.name, .is_open = true, .is_board = true};
  disk().put(kTimeZoneFact, "");
  plan_next_week(now);
}

void SeasonHost::plan_next_week(Moment now) {
  plan_.events = ledger().outlines();
  if (ledger().position() < kMaxSeasonEvents) {
    Manifest& next = plan_.events.emplace_back(*weekly_);
    SeasonPlace& place = *next.season;
    place.position = ledger().position() + 1;
    place.opens = ledger().is_open() ? ledger().outlines().back().season->closes + 1 : now.utc;
    place.closes = end_of_week(place.opens);
    next.name = name_of_week(place.opens, ledger().outlines());
  }
  store_calendar(disk(),
                 std::span(plan_.events).first(static_cast<std::size_t>(ledger().position())));
}

void SeasonHost::close_week_if_due(Moment now) {
  const bool is_held = phase_at(now.utc) == Phase::kHeld;
  const auto since = is_held ? disk().fact(kHeldSinceFact) : std::nullopt;
  if (is_held && !since) disk().put(kHeldSinceFact, cat(now.utc));
  if (!is_held && (!announced_ || announced_->second == Phase::kHeld)) disk().erase(kHeldSinceFact);
  // The hour is for a wrong clock to be put right in.
  const bool has_waited =
      since && std::abs(now.utc - std::stoll(*since)) >= Timekeeper::kLongestAbsence;
  const bool has_new_rules = ledger().outlines().back().rules != weekly_->rules;
  if (!has_waited && !has_new_rules) return;
  if (has_new_rules) tell(msg("The rules have changed, so a new table begins."));
  disk().erase(kHeldSinceFact);
  book_.set_close_request({{present(), now.utc}});
}

}  // namespace playproof
