#include "tools/terminal/local_game.hpp"

#include <algorithm>
#include <chrono>

#include "tools/posix/process/clock.hpp"
#include "tools/posix/process/shortage.hpp"
#include "tools/terminal/choosers.hpp"
#include "tools/terminal/console.hpp"

namespace playproof {
namespace {

class LocalGame final : public MatchHost {
 public:
  LocalGame(Match& match, const std::vector<Driver>& drivers, const Playing& with)
      : MatchHost(match),
        match_(&match),
        with_(with),
        look_(with.catalogue.make_look(match.header(), voice())) {
    std::vector<Random> streams;
    for (std::uint32_t seat = 0; seat < header().seats.size(); ++seat) {
      if (header().seats[seat].kind != Seat::Kind::kBot)
        streams.emplace_back(match.seed(), Random::Purpose::kBot, seat);
    }
    auto made = make_choosers(drivers, rules(), streams, with);
    std::size_t next = 0;
    for (const Seat& seat : header().seats) {
      const bool built_in = seat.kind == Seat::Kind::kBot;
      kinds_.push_back(built_in ? Driver::Kind::kBot : drivers[next].kind);
      choosers_.push_back(built_in ? nullptr : std::move(made[next++]));
    }
    with.frontend.begin(*look_, std::ranges::count(kinds_, Driver::Kind::kPerson));
  }

  void catch_up(const std::vector<Move>& moves) {
    std::vector<Played> played;
    for (const Move move : moves) {
      const std::size_t seat = match_->game().turn();
      played.push_back({seat, move});
      // A bot has to choose again, to bring its random stream to where it was.
      if (match_->bot_to_move()) {
        match_->play_bot();
        continue;
      }
      if (kinds_[seat] == Driver::Kind::kBot) choosers_[seat]->choose(seat, {}, match_->view());
      match_->play(move);
    }
    const std::size_t shown = std::min(played.size(), kinds_.size());
    show(std::span(played).last(shown));
    begin_after(std::move(played));
  }

  // Returns the record as it was last saved.
  Record play_on() {
    std::vector<Chooser*> seats;
    seats.reserve(choosers_.size());
    for (const auto& chooser : choosers_) seats.push_back(chooser.get());
    std::optional<Forfeit> forfeit;
    try {
      forfeit = drive(*this, seats);
    } catch (const Shortage& shortage) {
      stopped_by_ = shortage.message;
    }
    if (forfeit) {
      with_.frontend.tell(msg("{name} forfeits by {account}", look_->name(match_->game().turn()),
                              forfeit->account()));
      save(match_->stop(Ending::Kind::kForfeit, forfeit->cause, now()));
    } else {
      save(match_->game().over() ? match_->finish(now()) : match_->record());
    }
    return saved_;
  }

  const Message& stopped_by() const { return stopped_by_; }

  // Saving after a person's move and before waiting for one means that none is lost or undone.
  std::optional<Turn> advance(std::vector<Played>& played) override {
    auto turn = MatchHost::advance(played);
    if (!turn || kinds_[turn->seat] == Driver::Kind::kBot) return turn;
    if (kinds_[turn->seat] == Driver::Kind::kPerson || is_save_due()) save(match_->record());
    return turn;
  }

 private:
  using Clock = std::chrono::steady_clock;

  void after(Played played) override {
    ++unsaved_moves_;
    if (kinds_[played.seat] == Driver::Kind::kPerson) save(match_->record());
    show({&played, 1});
  }

  // Whoever only watches may see every move. People who share the screen share no secret.
  void show(std::span<const Played> moves) {
    const auto people = std::ranges::count(kinds_, Driver::Kind::kPerson);
    const auto person =
        static_cast<std::size_t>(std::ranges::find(kinds_, Driver::Kind::kPerson) - kinds_.begin());
    const std::vector<Played> seen =
        as_seen_by(people == 1 ? person : Table::kOnlooker, moves, rules());
    with_.frontend.moved(people == 0 ? moves : seen, match_->game().table(Table::kOnlooker));
  }

  // Each save writes the whole game, so a program's come further apart as the game grows.
  bool is_save_due() const {
    return 8 * unsaved_moves_ >= saved_.moves.size() ||
           Clock::now() - saved_at_ >= std::chrono::seconds(5);
  }

  void save(Record record) {
    if (saved_.seal && record.moves == saved_.moves && !record.ending) return;
    saved_ = std::move(record);
    unsaved_moves_ = 0;
    saved_at_ = Clock::now();
    seal(saved_, with_.key);
    with_.saver.save(saved_, rules(),
                     [&](const Message& warning) { with_.frontend.tell(warning); });
  }

  Match* match_;
  Playing with_;
  std::unique_ptr<Look> look_;
  std::vector<Driver::Kind> kinds_;  // By seat, as are the choosers.
  std::vector<std::unique_ptr<Chooser>> choosers_;
  Message stopped_by_;
  Record saved_;
  std::size_t unsaved_moves_ = 0;
  Clock::time_point saved_at_;
};

}  // namespace

Outcome play_locally(const Record& record, const std::vector<Driver>& drivers,
                     const Playing& with) {
  Match match(with.catalogue.rules_of(record.header), record.header);
  LocalGame game(match, drivers, with);
  game.catch_up(record.moves);
  const Record played = game.play_on();
  Outcome outcome = outcome_of(played, with.catalogue, with.saver.path());
  if (game.stopped_by()) outcome.caution = msg("The game stopped: {problem}.", game.stopped_by());
  if (outcome.ended()) with.frontend.finish(outcome);
  return outcome;
}

std::vector<Driver> drivers_of(const GamePlan& plan) {
  std::vector<Driver> drivers = plan.seats;
  if (!plan.certify) {
    std::erase_if(drivers, [](const Driver& driver) { return driver.kind == Driver::Kind::kBot; });
  }
  return drivers;
}

}  // namespace playproof
