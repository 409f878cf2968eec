#include "tools/terminal/remote_game.hpp"

#include <thread>

#include "libverify/crypto/crypto.hpp"
#include "libverify/record/pace.hpp"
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

using Orders = app::Seat::Orders;

// Ends the command, with the game still open at the referee.
struct LeftOpen : WithMessage<std::runtime_error> {
  using WithMessage::WithMessage;
};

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
      : plan_(&plan), with_(with), seat_(with.catalogue.games(), with.key, plan.wish) {}

  Outcome play_on() {
    try {
      obey({});
      if (const auto forfeit = drive(*this, {chooser_.get()}))
        with_.frontend.tell(msg("your program failed by {account}", forfeit->account()));
      if (!ended_ && remote().run() != nullptr) obey(seat_.flush(true));
      if (!ended_) return left_open(how_long_it_waits());
      if (const std::string link = seat_.link(); !link.empty())
        ended_->caution = msg(
            "This link signs you in on any device. Whoever has it can play as you: {link}", link);
      with_.frontend.finish(*ended_);
      return *ended_;
    } catch (const LeftOpen& left) {
      return left_open(left.message);
    } catch (const Shortage& shortage) {
      if (!look_) throw;
      return left_open(
          msg("The game stopped: {problem}. {advice}", shortage.message, how_long_it_waits()));
    } catch (const std::out_of_range&) {
      stop(app::Seat::impossible_table());
    }
  }

  const Rules& rules() const override { return remote().event().rules(); }
  const Header& header() const override { return look_->header(); }
  GameEnd end() const override {
    if (!ended_) return {};
    const Report& report = ended_->report;
    return {report.scores, report.winners, Timeline(*report.record, rules()).moves()};
  }

  std::optional<Turn> advance(std::vector<Played>& played) override {
    if (TimedRun* run = remote().run(); run != nullptr && !ended_)
      return Turn{0, run->game().table(0), &run->view()};
    if (!ended_) {
      show(remote().history(), remote().table(), played);
      return Turn{0, remote().table(), &remote().view()};
    }
    Timeline timeline(*ended_->report.record, rules());
    if (header().timed) moves_shown_ = timeline.moves().size();
    show(timeline.moves(), timeline.after(timeline.moves().size(), 0).table, played);
    return std::nullopt;
  }

  void play(Move move) override { remote().run() != nullptr ? tick(move) : obey(seat_.move(move)); }

 private:
  const RemoteSeat& remote() const { return seat_.remote(); }

  void tick(Move input) {
    // A person's board keeps time by itself. A program is held back here.
    const auto due =
        kCountdownMs / 2 + ms_of_ticks(remote().run()->ticks(), rules().ticks_per_second);
    std::this_thread::sleep_until(turn_began_ + std::chrono::milliseconds(due));
    obey(seat_.tick(input));
  }

  // Until it is the player's turn or the game has ended.
  void obey(Orders orders) {
    for (;;) {
      if (orders.manifest) keep_manifest(*orders.manifest);
      if (orders.is_greeted && !chooser_) prepare_chooser();
      if (orders.start) {
        save(*orders.start);
        orders = seat_.kept(!with_.saver.path().empty());
        if (!orders.stop) begin(remote().start()->header);
      }
      if (orders.stop) stop(orders);
      if (orders.end) conclude(*orders.end->record);
      if (orders.remark) with_.frontend.tell(orders.remark);
      if (orders.is_turn) turn_began_ = std::chrono::steady_clock::now();
      if (orders.end || orders.is_turn) return;
      if (orders.retry) {
        socket_.reset();
        has_lost_run_ = remote().run() != nullptr;
        if (orders.retry->is_first) with_.frontend.tell(msg("The connection dropped; rejoining."));
        std::this_thread::sleep_for(orders.retry->pause);
      }
      // A run waits for no answer until it has stopped.
      if (const TimedRun* run = remote().run();
          run != nullptr && !run->has_stopped() && !has_lost_run_) {
        socket_->send(std::exchange(orders.send, {}));
        if (!socket_->has_news()) return;
      }
      orders = exchange(orders.send);
    }
  }

  Orders exchange(const std::string& line) {
    try {
      if (!socket_) {
        seat_.connecting();
        socket_.emplace(plan_->address, plan_->wish.referee);
      }
      socket_->send(line);
      return seat_.received(socket_->receive());
    } catch (const ConnectionLost& lost) {
      handshake_failed_ = dynamic_cast<const HandshakeFailed*>(&lost) != nullptr;
      return seat_.lost(lost.message);
    }
  }

  [[noreturn]] void stop(const Orders& orders) const {
    using Kind = app::Seat::Stop::Kind;
    const auto& [kind, words, reason, referees_words] = *orders.stop;
    const std::string address = plan_->address.text();
    if (kind == Kind::kDistrusted) {
      throw CommandError(
          msg("the referee at {address} cannot be trusted: {why}. {advice}", address,
              orders.disputed ? keep_evidence(*orders.disputed, words) : words, what_is_kept()),
          remote().start() || orders.disputed ? kFoundInvalid : kInconclusive);
    }
    if (kind == Kind::kUnreachable) {
      throw CommandError(
          handshake_failed_
              ? msg("cannot play at {address}: {why}", address, words)
              : msg("cannot play at {address}: {why}; check the address, and that the "
                    "event is not paused or over",
                    address, words),
          kInconclusive);
    }
    if (kind == Kind::kLost) leave_lost(words);
    const bool is_english = language_of(voice()) == language_of(Voice());
    const Message said = referees_words && is_english ? referees_words : words;
    if (reason == "paused" && look_) throw LeftOpen(said);
    throw CommandError(said, kind == Kind::kNotKept ? kWrongCall : kInconclusive);
  }

  [[noreturn]] void leave_lost(const Message& why) const {
    const std::string address = plan_->address.text();
    if (!look_) {
      throw CommandError(msg("lost the referee at {address}: {why}. Connect again soon to "
                             "finish the game. {advice}",
                             address, why, what_is_kept()),
                         kInconclusive);
    }
    throw LeftOpen(
        remote().event().manifest().season || remote().run() != nullptr
            ? msg("lost the referee at {address}: {why}. {advice}", address, why,
                  how_long_it_waits())
            : msg("lost the referee at {address}: {why}. If it has stopped, the game waits "
                  "for you; if not, connect again within {seconds} s.",
                  address, why, remote().hello().grace_seconds));
  }

  Message what_is_kept() const {
    return look_ ? msg("Keep {file}: it is your receipt.", with_.saver.path())
                 : msg("No card was shown.");
  }

  Outcome left_open(Message caution) const {
    Outcome outcome = outcome_of(*remote().start(), with_.catalogue, with_.saver.path());
    outcome.caution = std::move(caution);
    return outcome;
  }

  Message how_long_it_waits() const {
    if (remote().run() != nullptr)
      return msg(
          "The run was cut at its last tick in time, and its score stands. Resume it to fetch its "
          "record.");
    if (remote().event().manifest().season) {
      return msg("The game waits for you until the event closes, at {time}.",
                 local_time_text(remote().hello().closes));
    }
    return plural(
        "Come back within {count} second, or the game is abandoned and the attempt is used.",
        "Come back within {count} seconds, or the game is abandoned and the attempt is used.",
        remote().hello().grace_seconds);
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

  void keep_manifest(const app::Seat::KeptManifest& manifest) const {
    const std::string path = cat(games_folder(), "/manifest-", to_hex(manifest.event), ".jsonl");
    if (exists(path)) return;
    try {
      make_folder(games_folder());
      write_file(path, manifest.line + '\n');
    } catch (const CommandError& error) {
      with_.frontend.tell(msg("The event's manifest was not kept: {problem}.", error.message));
    }
  }

  void keep_address() const {
    try {
      remember_referee(remote().event().id(), plan_->address.text());
    } catch (const CommandError& error) {
      with_.frontend.tell(msg("{problem}. The menu will ask for this address.", error.message));
    }
  }

  void begin(const Header& header) {
    if (is_person_) keep_address();
    look_ = with_.catalogue.make_look(header, voice());
    with_.frontend.begin(*look_, is_person_ ? 1 : 0);
    if (is_person_ && !header.timed)
      with_.frontend.tell(terms_of(remote().event().manifest(), remote().hello()));
  }

  void show(std::span<const Played> history, const Table& table, std::vector<Played>& played) {
    const auto fresh = history.subspan(std::min(moves_shown_, history.size()));
    moves_shown_ = history.size();
    played.insert(played.end(), fresh.begin(), fresh.end());
    with_.frontend.moved(fresh, table);
  }

  void conclude(const Record& record) {
    save(record);
    if (!look_) begin(record.header);
    ended_ =
        outcome_of(record, with_.catalogue, with_.saver.path(), {.referee = plan_->wish.referee});
  }

  // Returns the fault, with where the evidence is.
  Message keep_evidence(const Report& report, const Message& fault) const {
    const std::string& receipt = with_.saver.path();
    Saver evidence(look_ && is_regular_file(receipt) ? receipt + ".disputed.json" : "");
    evidence.save(*report.record, with_.catalogue.rules_of(report.record->header),
                  [](const Message&) {});
    return report.won() && report.attributed
               ? msg("{fault}. What it sent is in {file}, which is a sound win all the same: "
                     "`{program} code` gives its code",
                     fault, evidence.path())
               : msg("{fault}. What it sent is in {file}", fault, evidence.path());
  }

  const RemotePlan* plan_;
  Playing with_;
  app::Seat seat_;
  std::optional<LineSocket> socket_;
  bool handshake_failed_ = false;
  bool has_lost_run_ = false;
  std::chrono::steady_clock::time_point turn_began_;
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
