#include "tools/terminal/remote_game.hpp"

#include <thread>

#include "libverify/crypto/crypto.hpp"
#include "tools/kit/view/languages.hpp"
#include "tools/kit/view/timeline.hpp"
#include "tools/posix/files/files.hpp"
#include "tools/posix/net/line_socket.hpp"
#include "tools/posix/process/clock.hpp"
#include "tools/posix/process/shortage.hpp"
#include "tools/terminal/choosers.hpp"
#include "tools/terminal/console.hpp"
#include "tools/terminal/known_referees.hpp"

namespace playproof {
namespace {

// The referee's own words say more, but the wire carries them in English only.
Message refusal_words(const TurnedAway& refusal, bool has_begun) {
  const Message meaning = meaning_of_refusal(refusal.reason, has_begun);
  if (!meaning || language_of(voice()) == language_of(Voice())) return refusal.message;
  return msg("the referee refused ({reason}): {why}", refusal.reason, meaning);
}

Message terms_of(const Manifest& event, const wire::Hello& hello) {
  if (event.season) {
    const std::string closes = local_time_text(hello.closes, "%Y-%m-%d %H:%M");
    return event.attempts == 0
               ? msg("{event} closes at {time}.", hello.title, closes)
               : plural("{event} closes at {time}; you have {count} attempt in all.",
                        "{event} closes at {time}; you have {count} attempts in all.",
                        event.attempts, hello.title, closes);
  }
  const std::uint64_t seconds = (event.move_time_ms + 999) / 1000;
  return event.attempts == 0
             ? msg("You have {seconds} s a move in {event}.", seconds, event.name)
             : plural("You have {seconds} s a move and {count} attempt in all in {event}.",
                      "You have {seconds} s a move and {count} attempts in all in {event}.",
                      event.attempts, seconds, event.name);
}

class RemoteGame final : public GameHost {
 public:
  RemoteGame(const RemotePlan& plan, const Playing& with)
      : plan_(&plan),
        with_(with),
        seat_(with.catalogue.games(), with.key, plan.name, plan.referee) {
    if (plan.start) seat_.resume(*plan.start);
  }

  Outcome play_on() {
    try {
      listen();
      if (const auto forfeit = drive(*this, {chooser_.get()}))
        with_.frontend.tell(msg("your program failed by {account}", forfeit->account()));
      if (!ended_) return paused();
      with_.frontend.finish(*ended_);
      return *ended_;
    } catch (const ConnectionLost& lost) {
      if (season()) {
        return left_open(msg("lost the referee at {address}: {why}. {advice}",
                             plan_->address.text(), lost.message, paused().caution));
      }
      return left_open(
          msg("lost the referee at {address}: {why}. If it has stopped, the game waits "
              "for you; if not, connect again within {seconds} s.",
              plan_->address.text(), lost.message, seat_.hello().grace_seconds));
    } catch (const Shortage& shortage) {
      if (!look_) throw;
      return left_open(
          msg("The game stopped: {problem}. {advice}", shortage.message, paused().caution));
    } catch (const TurnedAway& refusal) {
      const Message words = refusal_words(refusal, look_ != nullptr);
      if (refusal.reason == "paused" && look_) return left_open(words);
      throw CommandError(words, kInconclusive);
    } catch (const BadReferee& fault) {
      give_up(fault.message, seat_.start() ? kFoundInvalid : kInconclusive);
    } catch (const std::out_of_range&) {
      give_up(msg("it showed a table that this game cannot have"), kFoundInvalid);
    }
  }

  const Rules& rules() const override { return seat_.event().rules(); }
  const Header& header() const override { return look_->header(); }
  GameEnd end() const override {
    if (!ended_) return {};
    const Report& report = ended_->report;
    return {report.scores, report.winners, Timeline(*report.record, rules()).moves()};
  }

  std::optional<Turn> advance(std::vector<Played>& played) override {
    if (!ended_) {
      show(seat_.history(), seat_.table(), played);
      return Turn{0, seat_.table(), &seat_.view()};
    }
    Timeline timeline(*ended_->report.record, rules());
    show(timeline.moves(), timeline.after(timeline.moves().size(), 0).table, played);
    return std::nullopt;
  }

  void play(Move move) override {
    socket_->send(seat_.move(move));
    listen();
    if (!ended_ && seat_.was_overtaken())
      with_.frontend.tell(msg("You moved from another client meanwhile, so that move counts."));
  }

 private:
  [[noreturn]] void give_up(const Message& why, ExitStatus status) const {
    throw CommandError(msg("the referee at {address} cannot be trusted: {why}. {advice}",
                           plan_->address.text(), why, what_is_kept()),
                       status);
  }

  [[noreturn]] void cannot_play(const ConnectionLost& lost) const {
    const std::string address = plan_->address.text();
    throw CommandError(dynamic_cast<const HandshakeFailed*>(&lost) != nullptr
                           ? msg("cannot play at {address}: {why}", address, lost.message)
                           : msg("cannot play at {address}: {why}; check the address, and that the "
                                 "event is not paused or over",
                                 address, lost.message),
                       kInconclusive);
  }

  Message what_is_kept() const {
    return look_ ? msg("Keep {file}: it is your receipt.", with_.saver.path())
                 : msg("No card was shown.");
  }

  Outcome left_open(Message caution) const {
    Outcome outcome = outcome_of(*seat_.start(), with_.catalogue, with_.saver.path());
    outcome.caution = std::move(caution);
    return outcome;
  }

  const std::optional<SeasonPlace>& season() const { return seat_.event().manifest().season; }

  Outcome paused() const {
    if (season()) {
      return left_open(msg("The game waits for you until the event closes, at {time}.",
                           local_time_text(seat_.hello().closes)));
    }
    return left_open(plural(
        "Come back within {count} second, or the game is abandoned and the attempt is used.",
        "Come back within {count} seconds, or the game is abandoned and the attempt is used.",
        seat_.hello().grace_seconds));
  }

  // Until it is the player's turn or the game has ended, through a dropped connection too.
  void listen() {
    constexpr int kTries = 5;
    for (int failures = 0;; ++failures) {
      try {
        listen_on_connection();
        return;
      } catch (const ConnectionLost& lost) {
        socket_.reset();
        // Without a chooser, it has never answered.
        if (!chooser_ || !seat_.has_game()) cannot_play(lost);
        if (failures + 1 == kTries) {
          if (look_) throw;
          throw CommandError(msg("lost the referee at {address}: {why}. Connect again soon to "
                                 "finish the game. {advice}",
                                 plan_->address.text(), lost.message, what_is_kept()),
                             kInconclusive);
        }
        if (failures == 0) with_.frontend.tell(msg("The connection dropped; rejoining."));
        std::this_thread::sleep_for(std::chrono::milliseconds(200 << failures));
      }
    }
  }

  void listen_on_connection() {
    if (!socket_) {
      socket_.emplace(plan_->address, plan_->referee);
      seat_.reconnected();
    }
    for (;;) {
      switch (socket_->converse(seat_)) {
        case RemoteSeat::Next::kJoin:
          check_event();
          if (season()) keep_manifest();
          if (!chooser_) prepare_chooser();
          socket_->send(seat_.join());
          break;
        case RemoteSeat::Next::kSaveStart:
          if (!look_) begin(*seat_.start());
          socket_->send(seat_.ready());
          break;
        case RemoteSeat::Next::kConclude:
          conclude(seat_.final_record());
          return;
        default:
          return;
      }
    }
  }

  void check_event() const {
    if (plan_->rules != nullptr && plan_->rules != &rules()) {
      throw CommandError(
          msg("that event plays {rules}, not {wanted}", rules().name, plan_->rules->name),
          kInconclusive);
    }
    if (plan_->event && plan_->event != seat_.event().id()) {
      throw CommandError(msg("that referee runs the event {id}, not the one given with --event",
                             to_hex(seat_.event().id())),
                         kInconclusive);
    }
  }

  // A misspelt bot or command must not cost an attempt.
  void prepare_chooser() {
    const Driver driver = Driver::parse(plan_->seat, rules());
    is_person_ = driver.kind == Driver::Kind::kPerson;
    // Any other bot expects its game's own kind of View, which a referee cannot send.
    if (driver.kind == Driver::Kind::kBot && !rules().view_of &&
        rules().find_bot(driver.detail)->choose != random_bot().choose) {
      throw CommandError(msg(
          "the bot {bot} cannot play against a referee; use human or exec:COMMAND", driver.detail));
    }
    const Random stream(random_bytes<Seed>(), Random::Purpose::kBot, 0);
    chooser_ = std::move(make_choosers({driver}, with_)[0]);
    if (!chooser_)
      chooser_ = std::make_unique<BotChooser>(*rules().find_bot(driver.detail), stream);
    try {
      chooser_->get_ready();
    } catch (const Forfeit& forfeit) {
      throw CommandError(
          msg("no attempt was begun, since your program failed by {account}", forfeit.account()));
    }
  }

  void save(const Record& record) {
    with_.saver.save(record, rules(),
                     [&](const Message& warning) { with_.frontend.tell(warning); });
  }

  // Two of them for one event of a season would prove the referee's fault.
  void keep_manifest() const {
    const std::string path =
        cat(games_folder(), "/manifest-", to_hex(seat_.event().id()), ".jsonl");
    if (exists(path)) return;
    try {
      make_folder(games_folder());
      write_file(path, write_manifest(seat_.event().manifest()) + '\n');
    } catch (const CommandError& error) {
      with_.frontend.tell(msg("The event's manifest was not kept: {problem}.", error.message));
    }
  }

  void keep_address() const {
    try {
      remember_referee(seat_.event().id(), plan_->address.text());
    } catch (const CommandError& error) {
      with_.frontend.tell(msg("{problem}. The menu will ask for this address.", error.message));
    }
  }

  void begin(const Record& record) {
    save(record);
    if (with_.saver.path().empty()) {
      throw CommandError(
          msg("the start line could not be saved, so no card was asked for; connect again once it "
              "can be"));
    }
    if (is_person_) keep_address();
    look_ = with_.catalogue.make_look(record.header, voice());
    with_.frontend.begin(*look_, is_person_ ? 1 : 0);
    if (is_person_) with_.frontend.tell(terms_of(seat_.event().manifest(), seat_.hello()));
  }

  void show(std::span<const Played> history, const Table& table, std::vector<Played>& played) {
    const auto fresh = history.subspan(std::min(moves_shown_, history.size()));
    moves_shown_ = history.size();
    played.insert(played.end(), fresh.begin(), fresh.end());
    with_.frontend.moved(fresh, table);
  }

  void conclude(const Record& record) {
    const Policy policy{.referee = plan_->referee};
    const Report report = verify(record, with_.catalogue.games(), policy);
    if (const Message fault = seat_.discrepancy(report)) dispute(report, fault);
    if (look_) {
      save(record);
    } else {
      begin(record);
    }
    ended_ = outcome_of(record, with_.catalogue, with_.saver.path(), policy);
  }

  [[noreturn]] void dispute(const Report& report, const Message& fault) const {
    if (!report.record) give_up(fault, kFoundInvalid);
    // The start line stays where it is, since a false record may not bind the referee at all.
    const std::string& receipt = with_.saver.path();
    Saver evidence(look_ && is_regular_file(receipt) ? receipt + ".disputed.json" : "");
    evidence.save(*report.record, rules(), [](const Message&) {});
    give_up(report.won() && report.attributed
                ? msg("{fault}. What it sent is in {file}, which is a sound win all the same: "
                      "`{program} code` gives its code",
                      fault, evidence.path())
                : msg("{fault}. What it sent is in {file}", fault, evidence.path()),
            kFoundInvalid);
  }

  const RemotePlan* plan_;
  Playing with_;
  RemoteSeat seat_;
  std::optional<LineSocket> socket_;
  std::unique_ptr<Chooser> chooser_;
  bool is_person_ = false;
  std::unique_ptr<Look> look_;
  std::size_t moves_shown_ = 0;
  std::optional<Outcome> ended_;
};

}  // namespace

Outcome play_remotely(const RemotePlan& plan, const Playing& with) {
  return RemoteGame(plan, with).play_on();
}

}  // namespace playproof
