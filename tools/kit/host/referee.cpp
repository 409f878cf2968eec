#include "tools/kit/host/referee.hpp"

#include "common/text.hpp"
#include "libverify/record/canonical.hpp"
#include "libverify/record/deal.hpp"
#include "libverify/record/names.hpp"

namespace playproof {

using std::chrono::seconds;

Referee::Referee(EventLog& log, const RefereeLimits& limits)
    : log_(&log),
      event_(&log.event()),
      key_(&log.key()),
      limits_(limits),
      manifest_line_(std::make_shared<const std::string>(log.manifest_line())),
      highest_slot_(log.auditor().slots().highest()) {
  const std::vector<std::uint64_t> unused = log.auditor().expected_closing().unused_slots;
  free_slots_.insert(unused.begin(), unused.end());
}

void Referee::send(ConnectionId id, const wire::FromReferee& message) {
  orders_.sends.push_back(
      {id, std::make_shared<const std::string>(wire::write(message, event_->rules()))});
}

void Referee::hang_up(ConnectionId id) {
  orders_.sends.push_back({id, nullptr});
  forget(id);
}

void Referee::refuse(ConnectionId id, const char* reason, const Message& message) {
  send(id, wire::Refused{reason, message.english()});
  hang_up(id);
}

// At a limit, a connection that has not said who it is gives way, so silence locks nobody out.
bool Referee::make_room(const std::string& address) {
  if (connections_.size() < std::min(limits_.connections, limits_.connections_per_address))
    return true;
  const auto is_from_there = [&](const auto& entry) { return entry.second.address == address; };
  const bool address_is_full = std::cmp_greater_equal(
      std::ranges::count_if(connections_, is_from_there), limits_.connections_per_address);
  if (!address_is_full && connections_.size() < limits_.connections) return true;
  const auto oldest = std::ranges::find_if(connections_, [&](const auto& entry) {
    return entry.second.stage == Stage::kGreeted && (!address_is_full || is_from_there(entry));
  });
  if (oldest == connections_.end()) return false;
  refuse(oldest->first, "busy",
         msg("there are too many connections, and this one had not joined; try again"));
  return true;
}

void Referee::connected(ConnectionId id, const std::string& address, Moment now) {
  set_time(now);
  if (over_) {
    send(id, wire::no_event());
    hang_up(id);
    return;
  }
  if (!make_room(address)) {
    refuse(id, "busy", msg("there are too many connections; try again later"));
    return;
  }
  Connection& connection =
      connections_[id] = {address, now_.steady, random_bytes<wire::Challenge>()};
  orders_.sends.push_back({id, manifest_line_});
  send(id,
       wire::Hello{connection.challenge, event_->manifest().season ? 0 : limits_.grace_seconds});
}

void Referee::lost(ConnectionId id, Moment now) {
  now_ = now;
  forget(id);
}

void Referee::forget(ConnectionId id) {
  const auto gone = connections_.extract(id);
  if (!gone || !gone.mapped().player) return;
  const KeyBytes& player = gone.mapped().player->bytes;
  online_.erase(player);
  if (gone.mapped().stage == Stage::kOffered) free_slots_.insert(gone.mapped().offer.slot);
  if (const auto open = games_.find(player); open != games_.end())
    open->second.left_at = now_.steady;
}

void Referee::received_too_much(ConnectionId id, Moment now) {
  now_ = now;
  refuse(id, "line-too-long", msg("a line may have {most} bytes", limits_.line_bytes));
}

void Referee::received(ConnectionId id, std::string_view line, Moment now) {
  set_time(now);
  const auto connection = connections_.find(id);
  if (connection == connections_.end()) return;
  wire::FromPlayer message;
  try {
    message = wire::read_from_player(line, event_->rules());
  } catch (const BadData& bad) {
    refuse(id, "garbled", msg("that line is not a message: {problem}", bad.message));
    return;
  }
  const auto& player = connection->second.player;
  if (const auto open = player ? games_.find(player->bytes) : games_.end(); open != games_.end()) {
    // A refusal now would show whether the last move ended the game, before that is on disk.
    const bool is_untimely = connection->second.stage == Stage::kPlaying && !open->second.on_disk &&
                             !std::holds_alternative<wire::Play>(message);
    if (open->second.ending || is_untimely) return;
  }
  constexpr std::array kStageFor{Stage::kGreeted, Stage::kOffered, Stage::kStarted,
                                 Stage::kPlaying};
  if (connection->second.stage != kStageFor.at(message.index())) {
    refuse(id, "out-of-order",
           msg("the order is join, accept, ready, and then a move for each turn"));
    return;
  }
  std::visit([&](const auto& content) { handle(id, content); }, message);
}

void Referee::handle(ConnectionId id, const wire::Join& join) {
  Connection& connection = connections_.at(id);
  const Manifest& manifest = event_->manifest();
  const KeyBytes& player = join.key.bytes;
  const auto open = games_.find(player);
  const bool rejoins =
      open != games_.end() && (join.slot == 0 || join.slot == slot_of(open->second.game.start()));
  const auto ended = recently_ended_.find(join.slot);
  if (check_signature(join.key, "join", join_digest(event_->digest(), connection.challenge, join),
                      join.signature) != SignatureCheck::kGood) {
    refuse(id, "bad-signature",
           msg("that is not this key's signature on this connection's challenge"));
  } else if (join.key.same_key(key_->public_key())) {
    refuse(id, "own-key", msg("a key cannot referee its own game; play with another key"));
  } else if (ended != recently_ended_.end() &&
             ended->second.header.player_key->same_key(join.key)) {
    send_end(id, ended->second);
  } else if (manifest.season && log_->auditor().members().retired().contains(player)) {
    refuse(id, "retired-key", msg("this key has been replaced; play with the new one"));
  } else if ((manifest.season || !manifest.entrants.empty()) && entrant_of(player) == nullptr) {
    refuse(id, "not-on-roster",
           msg("the key {key} is not on this event's roster", join.key.text()));
  } else if (join.slot != 0 && !rejoins) {
    refuse(id, "no-such-game",
           msg("game {slot} is no longer open; the event's log says how it ended", join.slot));
  } else {
    if (online_.contains(player))
      refuse(online_.at(player), "replaced", msg("this key has connected again elsewhere"));
    online_[player] = id;
    connection.player = join.key;
    connection.stage = Stage::kWaitingForDisk;
    if (rejoins) {
      start_clock(open->second);
      send_start(player);
    } else {
      offer_game(id, join);
    }
  }
}

bool Referee::within_rate(const std::string& address) {
  auto& times = recent_offers_[address];
  if (times.size() >= limits_.games_per_minute) return false;
  times.push_back(now_.steady);
  return true;
}

// The slot and its commitment go out before the player's nonce comes in, so the referee cannot
// pick a slot to suit the nonce.
void Referee::offer_game(ConnectionId id, const wire::Join& join) {
  Connection& connection = connections_.at(id);
  const std::uint64_t attempts = event_->manifest().attempts;
  if (attempts != 0 && log_->auditor().standings().attempts_used(join.key.bytes) >= attempts) {
    refuse(id, "no-attempts-left",
           msg("this key has no attempts left; the event allows {attempts}", attempts));
    return;
  }
  const Entrant* listed = entrant_of(join.key.bytes);
  if (const auto problem =
          listed != nullptr ? std::nullopt : new_name_problem(join.name, msg("that name"))) {
    refuse(id, "bad-name", msg("{problem}; choose another", problem->message));
    return;
  }
  if (!within_rate(connection.address)) {
    refuse(id, "too-fast",
           plural("an address may begin {count} game a minute; wait a little",
                  "an address may begin {count} games a minute; wait a little",
                  limits_.games_per_minute));
    return;
  }
  wire::Offer& offer = connection.offer;
  offer.slot =
      free_slots_.empty() ? ++highest_slot_ : free_slots_.extract(free_slots_.begin()).value();
  offer.commitment = commit_to(log_->secret_of(offer.slot));
  offer.name = listed != nullptr ? listed->name : join.name;
  offer.signature = sign(*key_, "offer", offer_digest(event_->digest(), join.challenge, offer));
  connection.stage = Stage::kOffered;
  send(id, offer);
}

void Referee::handle(ConnectionId id, const wire::Accept& accept) {
  Connection& connection = connections_.at(id);
  const wire::Offer& offer = connection.offer;
  Record start{.header = event_->refereed_header(offer.slot, offer.commitment, *connection.player,
                                                 offer.name, accept.nonce),
               .move_signature = MoveSignature{0, accept.signature}};
  if (check_moves(start, {}, *start.move_signature) != SignatureCheck::kGood) {
    refuse(id, "bad-signature",
           msg("that is not this key's signature on the game that was offered"));
    return;
  }
  seal(start, *key_);
  connection.stage = Stage::kWaitingForDisk;
  const KeyBytes player = connection.player->bytes;
  const std::string no_moves_yet =
      journal::moves_line(offer.slot, {{}, accept.signature}, event_->rules());
  log(start, {}, no_moves_yet, [this, player] { go_on_from_disk(player); });
  open_game(std::move(start));
}

Referee::OpenGame& Referee::open_game(Record start) {
  const KeyBytes player = start.header.player_key->bytes;
  const SlotSecret secret = log_->secret_of(slot_of(start));
  OpenGame open{{event_->rules(), std::move(start), secret}, next_move_due(), now_.steady};
  return games_.emplace(player, std::move(open)).first->second;
}

void Referee::go_on_from_disk(const KeyBytes& player) {
  OpenGame& open = games_.at(player);
  open.on_disk = true;
  open.move_due = next_move_due();
  if (open.ending || !online_.contains(player)) return;
  const ConnectionId id = online_.at(player);
  if (connections_.at(id).stage == Stage::kWaitingForDisk) {
    send_start(player);
    return;
  }
  send_turn(id);
  std::vector<wire::Play>& early = connections_.at(id).early_moves;
  if (early.empty()) return;
  const wire::Play next = early.front();
  early.erase(early.begin());
  handle(id, next);
}

void Referee::start_clock(OpenGame& open) {
  if (now_.steady == woke_at_) return;
  if (std::exchange(open.waits, false)) open.move_due = next_move_due();
}

void Referee::send_start(const KeyBytes& player) {
  const OpenGame& open = games_.at(player);
  if (!open.on_disk || open.ending || !online_.contains(player)) return;
  connections_.at(online_.at(player)).stage = Stage::kStarted;
  send(online_.at(player), wire::Start{open.game.start()});
}

void Referee::handle(ConnectionId id, const wire::Ready& /*ready*/) {
  connections_.at(id).stage = Stage::kPlaying;
  send_turn(id);
}

void Referee::handle(ConnectionId id, const wire::Play& play) {
  constexpr std::size_t kMostEarlyMoves = 256;
  Connection& connection = connections_.at(id);
  const KeyBytes player = connection.player->bytes;
  OpenGame& open = games_.at(player);
  if (!open.on_disk) {
    // Even a refusal would tell something of the cards that the last move brought.
    if (connection.early_moves.size() < kMostEarlyMoves) connection.early_moves.push_back(play);
  } else if (const auto objection = open.game.play(play)) {
    refuse(id, objection->reason, objection->message);
  } else if (open.game.over()) {
    end_game(player, Ending::Kind::kFinished, {});
  } else {
    // If the answer went out first, a crash would let the player take the move back.
    open.on_disk = false;
    start_clock(open);
    store({.journal = journal::moves_line(slot_of(open.game.start()), {{play.move}, play.signature},
                                          event_->rules())},
          [this, player] { go_on_from_disk(player); });
  }
}

void Referee::send_turn(ConnectionId id) {
  Connection& connection = connections_.at(id);
  RefereedGame& game = games_.at(connection.player->bytes).game;
  if (game.over()) {
    end_game(connection.player->bytes, Ending::Kind::kFinished, {});
  } else {
    send(id, game.turn(std::exchange(connection.moves_sent, game.moves())));
  }
}

void Referee::send_end(ConnectionId id, const Record& record) {
  send(id, wire::End{record});
  hang_up(id);
}

void Referee::end_game(const KeyBytes& player, Ending::Kind kind, const std::string& cause) {
  OpenGame& open = games_.at(player);
  if (std::exchange(open.ending, true)) return;
  Record record = open.game.record(kind, cause, now_.utc);
  seal(record, *key_);
  // The player gets a receipt only for what is on disk.
  log(record, open.game.winners(), {}, [this, player, record] {
    if (online_.contains(player)) send_end(online_.at(player), record);
    games_.erase(player);
    remember(record);
  });
}

Referee::Time Referee::next_move_due() const {
  return now_.steady + std::chrono::milliseconds(event_->manifest().move_time_ms);
}

void Referee::end_overdue_games() {
  const Time time = now_.steady;
  for (const auto& [player, open] : games_) {
    if (open.waits || !open.on_disk) continue;
    if (time > open.move_due) {
      end_game(player, Ending::Kind::kAbandoned, "timeout");
    } else if (!online_.contains(player) && time > open.left_at + seconds(limits_.grace_seconds)) {
      end_game(player, Ending::Kind::kAbandoned, "disconnected");
    }
  }
}

void Referee::check_deadlines(Moment now) {
  set_time(now);
  const Time time = now.steady;
  std::vector<ConnectionId> idle;
  for (const auto& [id, connection] : connections_) {
    if (connection.stage <= Stage::kOffered &&
        time > connection.since + seconds(limits_.idle_seconds))
      idle.push_back(id);
  }
  for (const ConnectionId id : idle)
    refuse(id, "idle",
           plural("no game began within {count} second", "no game began within {count} seconds",
                  limits_.idle_seconds));
  // A phone drops its connections, and a blind game against bots gains nothing from a pause.
  if (!event_->manifest().season) end_overdue_games();
  for (auto& [address, times] : recent_offers_) {
    while (!times.empty() && time > times.front() + seconds(60)) times.pop_front();
  }
  std::erase_if(recent_offers_, [](const auto& entry) { return entry.second.empty(); });
}

void Referee::pause(Moment now) {
  now_ = now;
  std::vector<std::pair<ConnectionId, Message>> farewells;
  for (const auto& [id, connection] : connections_) {
    if (connection.stage <= Stage::kOffered) {
      farewells.emplace_back(id, msg("the event is paused; try again later"));
    } else if (!games_.at(connection.player->bytes).ending) {
      farewells.emplace_back(id, msg("the event is paused, and your game waits for you; connect "
                                     "again when the event goes on"));
    }
  }
  for (const auto& [id, words] : farewells) refuse(id, "paused", words);
  for (auto& [player, open] : games_) open.waits = true;
}

void Referee::woke(Moment now) {
  now_ = now;
  woke_at_ = now.steady;
  for (auto& [player, open] : games_) open.waits = true;
}

void Referee::void_open_games(Moment now) {
  now_ = now;
  for (const auto& [player, open] : games_) end_game(player, Ending::Kind::kVoided, "paused");
}

}  // namespace playproof
