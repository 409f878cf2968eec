#include "tools/terminal/local_game.hpp"

#include <algorithm>
#include <chrono>

#include "libverify/record/judgement.hpp"
#include "tools/posix/process/clock.hpp"
#include "tools/posix/process/shortage.hpp"
#include "tools/terminal/choosers.hpp"
#include "tools/terminal/console.hpp"

namespace playproof {
namespace {

// Shows the game, and saves it as it goes.
class LocalGame final : public app::Play {
 public:
  LocalGame(const Record& record, const std::vector<Driver>& open_seats, const Playing& with)
      : Play(with.catalogue, record, open_seats), with_(with) {}

  Outcome play_on() {
    const auto look = with_.catalogue.make_look(header(), voice());
    const auto choosers = make_choosers(drivers(), with_);
    std::vector<Chooser*> seats;
    seats.reserve(choosers.size());
    for (const auto& chooser : choosers) seats.push_back(chooser.get());
    with_.frontend.begin(*look, people());
    show(std::span(moves()).last(std::min(moves().size(), seats.size())));
    std::optional<Forfeit> forfeit;
    Message caution;
    try {
      forfeit = drive(*this, seats);
    } catch (const Shortage& shortage) {
      caution = msg("The game stopped: {problem}.", shortage.message);
    } catch (const BadData& failure) {
      caution = msg("The game stopped: {problem}.", failure.message);
    }
    if (forfeit) {
      with_.frontend.tell(msg("{name} forfeits by {account}", look->name(match().game().turn()),
                              forfeit->account()));
      write(forfeited(*forfeit, with_.key, now()));
    } else {
      save();
    }
    Outcome outcome = outcome_of(saved_, with_.catalogue, with_.saver.path());
    outcome.caution = caution;
    if (outcome.ended()) with_.frontend.finish(outcome);
    return outcome;
  }

  // Saving after a person's move and before waiting for one means that none is lost or undone.
  std::optional<Turn> advance(std::vector<Played>& played) override {
    auto turn = Play::advance(played);
    if (turn && (is_saved_at_once(turn->seat) || is_save_due())) save();
    return turn;
  }

 private:
  using Clock = std::chrono::steady_clock;

  // A game in real time cannot wait for the disk at every tick.
  bool is_saved_at_once(std::size_t seat) const {
    return drivers()[seat].kind == Driver::Kind::kPerson && rules().ticks_per_second == 0;
  }

  void after(Played played) override {
    if (is_saved_at_once(played.seat)) save();
    if (rules().ticks_per_second == 0 || played.move != 0) show({&played, 1});
  }

  void show(std::span<const Played> played) {
    with_.frontend.moved(as_shown(played), open_position().table);
  }

  // Each save writes the whole game, so a program's come further apart as the game grows.
  bool is_save_due() const {
    const std::size_t unsaved = moves().size() - saved_.moves.size();
    return (8 * unsaved >= saved_.moves.size() && unsaved >= rules().ticks_per_second) ||
           Clock::now() - saved_at_ >= std::chrono::seconds(5);
  }

  void save() {
    if (!saved_.seal || saved_.moves.size() != moves().size()) write(sealed(with_.key, now()));
  }

  void write(Record record) {
    saved_ = std::move(record);
    saved_at_ = Clock::now();
    with_.saver.save(saved_, rules(),
                     [&](const Message& warning) { with_.frontend.tell(warning); });
  }

  Playing with_;
  Record saved_;
  Clock::time_point saved_at_;
};

}  // namespace

Outcome play_locally(const Record& record, const std::vector<Driver>& drivers,
                     const Playing& with) {
  return LocalGame(record, drivers, with).play_on();
}

}  // namespace playproof
