#include "tools/kit/app/play.hpp"

#include <algorithm>

#include "libverify/record/judgement.hpp"

namespace playproof::app {

Play::Play(const Catalogue& catalogue, const Record& record, const std::vector<Driver>& drivers)
    : MatchHost({catalogue.rules_of(record.header), record.header}) {
  std::size_t next = 0;
  for (const playproof::Seat& seat : record.header.seats) {
    if (seat.kind == playproof::Seat::Kind::kBot) {
      drivers_.push_back({Driver::Kind::kBot, seat.bot, {}});
      continue;
    }
    const Driver driver = drivers.empty() ? Driver() : drivers.at(next++);
    if (driver.kind == Driver::Kind::kBot)
      hand_to(rules().find_bot(driver.detail), drivers_.size());
    drivers_.push_back(driver);
  }
  catch_up(record.moves);
}

std::vector<Driver> Play::drivers_of(const GamePlan& plan) {
  std::vector<Driver> drivers = plan.seats;
  if (!plan.certify)
    std::erase_if(drivers, [](const Driver& driver) { return driver.kind == Driver::Kind::kBot; });
  return drivers;
}

Report Play::open(std::string_view file, const Catalogue& catalogue) {
  Report report = verify(file, catalogue.games());
  const bool goes_on = report.reason == reason::kUnfinished && !report.record->header.referee_key;
  if (!goes_on && report.verdict != Verdict::kValid)
    throw Mistake(msg("this saved game cannot be opened: {problem}", message_of(report)));
  return report;
}

std::size_t Play::people() const {
  return static_cast<std::size_t>(
      std::ranges::count(drivers_, Driver::Kind::kPerson, &Driver::kind));
}

Timeline::Position Play::position(std::size_t viewer) const {
  const Game& game = match().game();
  return {game.table(viewer), over() ? std::nullopt : std::optional(game.turn()), match().scores()};
}

Timeline::Position Play::open_position() const {
  const auto person = std::ranges::find(drivers_, Driver::Kind::kPerson, &Driver::kind);
  return position(!rules().pin.empty() && people() == 1
                      ? static_cast<std::size_t>(person - drivers_.begin())
                      : Table::kOnlooker);
}

std::vector<Played> Play::as_shown(std::span<const Played> played) const {
  if (people() == 0) return {played.begin(), played.end()};
  const auto person = static_cast<std::size_t>(
      std::ranges::find(drivers_, Driver::Kind::kPerson, &Driver::kind) - drivers_.begin());
  return as_seen_by(people() == 1 ? person : Table::kOnlooker, played, rules());
}

Record Play::sealed(const SecretKey& key, std::int64_t time) const {
  Record record = over() ? match().finish(time) : match().record();
  seal(record, key);
  return record;
}

Record Play::forfeited(const Forfeit& forfeit, const SecretKey& key, std::int64_t time) const {
  Record record = match().stop(Ending::Kind::kForfeit, forfeit.cause, time);
  seal(record, key);
  return record;
}

}  // namespace playproof::app
