// The public requests for playing. One context holds one match.
//
//   {"ask": "begin", "game": "calc", "key": a secret key file's text, "name": "Sample"}
//   {"ask": "play", "move": one of "legal"}
//
// `begin` takes the certified set-up, or the usual seats if the game has none. With a "seed", the
// deal is the shared one of that phrase. The bots move by themselves, and both requests answer
//
//   {"over": false, "legal": [spellings], "view": TABLE, "played": [MOVE], "scores": ["12", ...]}
//
// TABLE and MOVE are the bot protocol's. `played` has the moves since the last answer.
//
//   {"ask": "finish"}
//
// signs the game as it stands, and answers {"file": a replay file's text, "code": a code or null}.
// Without a code, "no_code" says why. An unfinished game may go on, here or with `play --resume`.
#pragma once

#include <nlohmann/json.hpp>

#include "tools/kit/app/play.hpp"

namespace playproof::api {

class Match {
 public:
  // Both must outlive it.
  Match(const Catalogue& catalogue, const Voice& voice) : catalogue_(&catalogue), voice_(&voice) {}

  // Throws Mistake, and then the match is as it was.
  nlohmann::json answer(std::string_view ask, const nlohmann::json& request);

 private:
  void begin(const nlohmann::json& request);
  void play(const std::string& spelling);
  nlohmann::json view() const;
  nlohmann::json next_turn(const nlohmann::json& request);
  nlohmann::json finish() const;

  const Catalogue* catalogue_;
  const Voice* voice_;
  std::optional<SecretKey> key_;
  std::unique_ptr<app::Play> game_;
  std::size_t moves_told_ = 0;
};

}  // namespace playproof::api
