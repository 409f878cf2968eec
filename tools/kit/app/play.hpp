// A game on this machine, for every front end.
//
//   Play game(catalogue, plan, key.public_key());
//   for (std::vector<Played> news; const auto turn = game.advance(news); news.clear())
//     game.play(ask_the_player(*turn, game.as_shown(news)));
//   const Outcome outcome = outcome_of(game.sealed(key, time), catalogue, {});
//
// A front end that shows each bot's move by itself calls play_bot() until it returns false.
#pragma once

#include "tools/kit/view/game_plan.hpp"
#include "tools/kit/view/outcome.hpp"
#include "tools/kit/view/seats.hpp"
#include "tools/kit/view/timeline.hpp"

namespace playproof::app {

// All that begins a game, or changes one, throws Mistake.
class Play : public MatchHost {
 public:
  // Goes on from a verified record, or begins from one that has only a header. `drivers` has an
  // entry for each seat that is not a bot's in the header; without any, those are people's.
  Play(const Catalogue& catalogue, const Record& record, const std::vector<Driver>& drivers = {});
  Play(const Catalogue& catalogue, const GamePlan& plan, const PublicKey& key)
      : Play(catalogue, {.header = plan.header(key)}, drivers_of(plan)) {}

  static std::vector<Driver> drivers_of(const GamePlan& plan);
  // Verifies a replay file that has ended, or that can go on here.
  static Report open(std::string_view file, const Catalogue& catalogue);

  bool over() const { return match().game().over(); }
  const std::vector<Driver>& drivers() const { return drivers_; }  // By seat.
  std::size_t people() const;

  Timeline::Position position(std::size_t viewer) const;
  // An onlooker's, or where that shows nothing, the only person's.
  Timeline::Position open_position() const;
  // Whoever only watches may see every move. People who share a screen share no secret.
  std::vector<Played> as_shown(std::span<const Played> played) const;

  // The game so far, signed. `time` counts only once it is over.
  Record sealed(const SecretKey& key, std::int64_t time) const;
  // The game as lost by the seat to move, signed.
  Record forfeited(const Forfeit& forfeit, const SecretKey& key, std::int64_t time) const;

 private:
  std::vector<Driver> drivers_;
};

}  // namespace playproof::app
