// What the referee does only in a season: it takes members in, and stops at the closing time.
#include "tools/kit/host/referee.hpp"

namespace playproof {

const Entrant* Referee::entrant_of(const KeyBytes& player) const {
  return event_->manifest().season ? log_->auditor().members().holder_of(player)
                                   : event_->find_player(player);
}

void Referee::admit(const std::string& name, const KeyBytes& key, Moment now) {
  now_ = now;
  if (const auto old = log_->auditor().members().key_of(name)) {
    if (games_.contains(*old)) {
      end_game(*old, Ending::Kind::kAbandoned, "key-replaced");
    } else if (online_.contains(*old)) {
      refuse(online_.at(*old), "retired-key",
             msg("this key has been replaced; play with the new one"));
    }
  }
  std::string line = log_->admit(name, key, now.utc);
  store({std::move(line), journal::log_length_line(log_->lines())}, [] {});
}

void Referee::set_time(Moment now) {
  now_ = now;
  const auto& season = event_->manifest().season;
  if (over_ || !season || now.utc <= season->closes) return;
  over_ = true;
  std::vector<ConnectionId> without_game;
  for (const auto& [id, connection] : connections_) {
    if (connection.stage <= Stage::kOffered) without_game.push_back(id);
  }
  for (const ConnectionId id : without_game) {
    send(id, wire::no_event());
    hang_up(id);
  }
  for (const auto& [player, open] : games_) end_game(player, Ending::Kind::kAbandoned, "closed");
}

}  // namespace playproof
