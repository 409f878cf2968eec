#include "tools/play/remote_game.hpp"

#include <thread>

#include "engine/core/cat.hpp"
#include "libverify/crypto/crypto.hpp"
#include "tools/event/program.hpp"
#include "tools/games/catalogue.hpp"
#include "tools/games/timeline.hpp"
#include "tools/net/remote_seat.hpp"

namespace playproof {
namespace {

class RemoteGame {
 public:
  RemoteGame(const RemotePlan& plan, const SecretKey& key, Saver& saver, Frontend& frontend)
      : plan_(&plan), seat_(key, plan.name, plan.referee), saver_(&saver), frontend_(&frontend) {
    if (plan.start) seat_.resume(*plan.start);
  }

  Outcome play() {
    try {
      const auto record = play_through_drops();
      if (record) return conclude(*record);
      Outcome paused = outcome_of(*seat_.start(), saver_->path());
      paused.caution = cat("Come back within ", counted(seat_.grace_seconds(), "second"),
                           ", or the game is abandoned and the attempt is used.");
      return paused;
    } catch (const BadReferee& fault) {
      give_up(fault.what(), seat_.start() ? kFoundInvalid : kRefused);
    } catch (const std::out_of_range&) {
      give_up("it showed a table that this game cannot have", kFoundInvalid);
    }
  }

 private:
  [[noreturn]] void give_up(const std::string& why, ExitStatus status) const {
    throw Failure(
        cat("the referee at ", plan_->address.text(),
            ", or someone between you and it, cannot be trusted: ", why, ". ", kept_text()),
        status);
  }

  std::string kept_text() const {
    return look_ ? cat("Keep ", saver_->path(), ": it is your receipt.") : "No card was shown.";
  }

  std::optional<Record> play_through_drops() {
    constexpr int kTries = 5;
    for (int failures = 0;; ++failures) {
      const std::size_t moves_before = seat_.history().size();
      try {
        LineSocket socket(plan_->address);
        return play_on(socket);
      } catch (const ConnectionLost& lost) {
        if (seat_.history().size() > moves_before) failures = 0;
        if (!seat_.has_game())
          throw Failure(cat("cannot play at ", plan_->address.text(), ": ", lost.what(),
                            "; check the address, and that the event is not paused or over"),
                        kRefused);
        if (failures + 1 == kTries) {
          throw Failure(cat("lost the referee at ", plan_->address.text(), ": ", lost.what(),
                            ". Connect again soon to finish the game. ", kept_text()),
                        kRefused);
        }
        if (failures == 0) frontend_->tell("The connection dropped; rejoining.");
        std::this_thread::sleep_for(std::chrono::milliseconds(200 << failures));
      }
    }
  }

  // The final record, or nothing if the player stops.
  std::optional<Record> play_on(LineSocket& socket) {
    seat_.greet(socket);
    const Rules& rules = seat_.event().rules();
    if (plan_->rules != nullptr && plan_->rules != &rules) {
      throw Failure(cat("that event plays ", rules.name, ", not ", plan_->rules->name), kRefused);
    }
    if (plan_->event && plan_->event != seat_.event().id()) {
      throw Failure(cat("that referee runs the event ", to_hex(seat_.event().id()),
                        ", not the one given with --event"),
                    kRefused);
    }
    if (!seat_.has_game() || !look_) prepare_driver(rules);
    if (auto ended = seat_.join(socket)) return ended;
    if (!look_) begin(*seat_.start());
    seat_.send_ready(socket);
    for (;;) {
      if (auto ended = seat_.await_turn(socket)) return ended;
      show(seat_.history(), seat_.table());
      const auto move = seat_.unconfirmed() ? seat_.unconfirmed() : choose();
      if (!move) return std::nullopt;
      seat_.send_move(socket, *move);
    }
  }

  // A misspelt bot or command must not cost an attempt.
  void prepare_driver(const Rules& rules) {
    driver_ = Driver::parse(plan_->seat, rules);
    if (driver_.kind != Driver::Kind::kProgram || program_) return;
    try {
      program_.emplace(driver_.detail, ".", kRelaxedLimits).start();
      program_->expect_silence(std::chrono::milliseconds(150));
    } catch (const Forfeit& forfeit) {
      throw Failure("no attempt was begun, since your program failed by " + forfeit.account());
    }
  }

  void save(const Record& record) {
    saver_->save(record, [&](const std::string& warning) { frontend_->tell(warning); });
  }

  void begin(const Record& record) {
    save(record);
    if (saver_->path().empty())
      throw Failure(
          "the start line could not be saved, so no card was asked for; connect again once it can "
          "be");
    look_ = make_look(record.header);
    frontend_->begin(*look_, driver_.kind == Driver::Kind::kPerson ? 1 : 0);
    if (program_) program_->begin_game(look_->rules(), record.header, 0);
    if (driver_.kind != Driver::Kind::kPerson) return;
    const Manifest& event = seat_.event().manifest();
    frontend_->tell(
        cat("You have ", (event.move_time_ms + 999) / 1000, " s a move",
            event.attempts != 0 ? cat(" and ", counted(event.attempts, "attempt"), " in all") : "",
            " in ", event.name, '.'));
  }

  void show(std::span<const Played> history, const Table& table) {
    const auto fresh = history.subspan(std::min(moves_shown_, history.size()));
    moves_shown_ = history.size();
    if (program_) program_->saw(fresh);
    frontend_->moved(fresh, table);
  }

  std::optional<Move> choose() {
    const auto view = look_->view_of(seat_.table(), 0);
    if (driver_.kind == Driver::Kind::kPerson) return frontend_->choose(0, seat_.table(), *view);
    if (driver_.kind == Driver::Kind::kBot)
      return look_->rules().find_bot(driver_.detail)->choose(*view, random_);
    try {
      return program_->choose(seat_.table(), *view);
    } catch (const Forfeit& forfeit) {
      frontend_->tell("your program failed by " + forfeit.account());
      return std::nullopt;
    }
  }

  Outcome conclude(const Record& record) {
    const Policy policy{.referee = plan_->referee};
    const Report report = verify(record, builtin_games(), policy);
    if (const std::string fault = seat_.discrepancy(report); !fault.empty()) {
      if (!report.record) give_up(fault, kFoundInvalid);
      // The start line stays where it is, since a false record may not bind the referee at all.
      Saver evidence(look_ && is_regular_file(saver_->path()) ? saver_->path() + ".disputed.json"
                                                              : "");
      evidence.save(record, [](const std::string&) {});
      give_up(cat(fault, ". What it sent is in ", evidence.path(),
                  report.won() && report.attributed
                      ? ", which is a sound win all the same: `playproof code` gives its code"
                      : ""),
              kFoundInvalid);
    }
    if (look_) {
      save(record);
    } else {
      begin(record);
    }
    Timeline timeline(record);
    show(timeline.moves(), timeline.after(timeline.moves().size(), 0).table);
    if (program_) program_->end_game(report.scores, report.winners);
    Outcome outcome = outcome_of(record, saver_->path(), policy);
    frontend_->finish(outcome);
    return outcome;
  }

  const RemotePlan* plan_;
  RemoteSeat seat_;
  Saver* saver_;
  Frontend* frontend_;
  Driver driver_;
  std::unique_ptr<Look> look_;
  std::optional<Program> program_;
  Random random_{random_bytes<Seed>(), Random::Purpose::kBot, 0};
  std::size_t moves_shown_ = 0;
};

}  // namespace

Outcome play_remotely(const RemotePlan& plan, const SecretKey& key, Saver& saver,
                      Frontend& frontend) {
  return RemoteGame(plan, key, saver, frontend).play();
}

}  // namespace playproof
