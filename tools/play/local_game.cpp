#include "tools/play/local_game.hpp"

#include <algorithm>

#include "engine/core/cat.hpp"
#include "tools/event/program.hpp"
#include "tools/games/catalogue.hpp"
#include "tools/input/items.hpp"
#include "tools/system/clock.hpp"
#include "tools/system/failure.hpp"

namespace playproof {
namespace {

class LocalGame {
 public:
  LocalGame(const Header& header, const std::vector<Driver>& drivers, Frontend& frontend)
      : match_(rules_of(header), header), look_(make_look(header)), frontend_(&frontend) {
    std::size_t next = 0;
    for (const Seat& seat : header.seats) {
      const bool built_in = seat.kind == Seat::Kind::kBot;
      drivers_.push_back(built_in ? Driver{Driver::Kind::kBot, seat.bot, {}} : drivers.at(next++));
      if (drivers_.back().kind != Driver::Kind::kProgram) continue;
      const std::size_t index = drivers_.size() - 1;
      programs_.try_emplace(index, drivers_.back().detail, ".", kRelaxedLimits)
          .first->second.begin_game(match_.rules(), header, index);
    }
    frontend.begin(*look_, std::ranges::count(drivers_, Driver::Kind::kPerson, &Driver::kind));
  }

  void catch_up(const std::vector<Move>& moves) {
    std::vector<Played> played;
    for (const Move move : moves) {
      played.push_back({match_.game().turn(), move});
      // A bot has to choose again, to bring its random stream to where it was.
      const Driver& driver = drivers_[played.back().seat];
      if (driver.kind == Driver::Kind::kBot) match_.ask(*match_.rules().find_bot(driver.detail));
      match_.play(move);
    }
    const std::size_t shown = std::min(played.size(), drivers_.size());
    frontend_->moved(std::span(played).last(shown), match_.game().table(Table::kOnlooker));
  }

  // `save` is called after a person's move and before any wait, so no move can be lost or undone.
  Record play(const std::function<void(Record)>& save) {
    while (!match_.game().over()) {
      const std::size_t seat = match_.game().turn();
      const Driver& driver = drivers_[seat];
      std::optional<Move> move;
      if (driver.kind == Driver::Kind::kBot) {
        move = match_.ask(*match_.rules().find_bot(driver.detail));
      } else {
        save(match_.record());
        const Table table = match_.game().table(seat);
        try {
          move = programs_.contains(seat) ? programs_.at(seat).choose(table, match_.view())
                                          : frontend_->choose(seat, table, match_.view());
        } catch (const Forfeit& forfeit) {
          frontend_->tell(cat(look_->name(seat), " forfeits by ", forfeit.account()));
          return match_.stop(Ending::Kind::kForfeit, forfeit.cause, now());
        }
      }
      if (!move) return match_.record();
      if (!match_.play(*move)) throw std::logic_error("an illegal move was chosen");
      if (driver.kind == Driver::Kind::kPerson) save(match_.record());
      const Played played{seat, *move};
      for (auto& [index, program] : programs_) program.saw({&played, 1});
      frontend_->moved({&played, 1}, match_.game().table(Table::kOnlooker));
    }
    for (auto& [index, program] : programs_) program.end_game(match_.scores(), match_.winners());
    return match_.finish(now());
  }

 private:
  Match match_;
  std::unique_ptr<Look> look_;
  Frontend* frontend_;
  std::vector<Driver> drivers_;
  std::map<std::size_t, Program> programs_;  // By seat.
};

}  // namespace

Outcome play_locally(const Record& record, const std::vector<Driver>& drivers, const SecretKey& key,
                     Saver& saver, Frontend& frontend) {
  Record latest;
  const auto save = [&](Record game) {
    if (latest.seal && game.moves == latest.moves && !game.ending) return;
    latest = std::move(game);
    seal(latest, key);
    saver.save(latest, [&](const std::string& text) { frontend.tell(text); });
  };
  LocalGame game(record.header, drivers, frontend);
  game.catch_up(record.moves);
  save(game.play(save));
  Outcome outcome = outcome_of(latest, saver.path());
  if (outcome.ended()) frontend.finish(outcome);
  return outcome;
}

std::vector<Driver> drivers_of(const GamePlan& plan) {
  std::vector<Driver> drivers = plan.seats;
  if (!plan.certify) {
    std::erase_if(drivers, [](const Driver& driver) { return driver.kind == Driver::Kind::kBot; });
  }
  return drivers;
}

Record load_unfinished(const std::string& path, const PublicKey& key, bool refereed) {
  const Report report = check_item(read_one_item(path));
  const auto refuse = [&](const std::string& why) {
    throw Failure(cat("cannot resume ", path, ": ", why), kRefused);
  };
  if (report.verdict == Verdict::kValid)
    refuse("that game is over; see it with `playproof replay`");
  if (report.reason != reason::kUnfinished.word) refuse(report.message);
  const Header& header = report.record->header;
  if (header.referee_key.has_value() != refereed || !header.player_key) {
    refuse(refereed ? "no referee holds that game; leave out --connect"
                    : "a referee holds that game; add --connect and --referee");
  }
  if (!header.player_key->same_key(key)) {
    refuse(
        cat("it was begun with the key ", header.player_key->text(), "; name its file with --key"));
  }
  return *report.record;
}

}  // namespace playproof
