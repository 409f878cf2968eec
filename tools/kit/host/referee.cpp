#include "tools/kit/host/referee.hpp"

#include "common/text.hpp"
#include "libverify/record/canonical.hpp"
#include "libverify/record/deal.hpp"
#include "libverify/record/names.hpp"

namespace playproof {

using std::chrono::seconds;

Referee::Referee(Ledger& ledger, Disk& disk, const SecretKey& key, const RefereeLimits& limits,
                 std::vector<Send>& outbox, Door* door)
    : ledger_(&ledger),
      disk_(&disk),
      event_(&ledger.event()),
      key_(&key),
      limits_(limits),
      outbox_(&outbox),
      door_(door),
      manifest_line_(
          std::make_shared<const std::string>(write_manifest(event_->manifest()) + '\n')),
      highest_slot_(ledger.auditor().slots().highest()) {
  const std::vector<std::uint64_t> unused = ledger.auditor().expected_closing().unused_slots;
  free_slots_.insert(unused.begin(), unused.end());
}

void Referee::send(ConnectionId id, const wire::FromReferee& message) {
  outbox_->push_back(
      {id, std::make_shared<const std::string>(wire::write(message, event_->rules()))});
}

void Referee::hang_up(ConnectionId id) {
  outbox_->push_back({id, nullptr});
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
  now_ = now;
  if (!make_room(address)) {
    refuse(id, "busy", msg("there are too many connections; try again later"));
    return;
  }
  Connection& connection =
      connections_[id] = {address, now_.steady, random_bytes<wire::Challenge>()};
  outbox_->push_back({id, manifest_line_});
  wire::Hello hello{connection.challenge, limits_.grace_seconds};
  if (const Manifest& amended = ledger_->outlines().back(); amended.season)
    hello = {connection.challenge, 0, amended.name, amended.season->closes,
             door_ != nullptr ? door_->site() : ""};
  send(id, hello);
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
  if (!connections_.contains(id)) return;
  refuse(id, "line-too-long", msg("a line may have {most} bytes", limits_.line_bytes));
}

void Referee::received(ConnectionId id, std::string_view line, Moment now) {
  now_ = now;
  const auto connection = connections_.find(id);
  if (connection == connections_.end()) return;
  if (door_ != nullptr && !door_->takes_line(connection->second.address, now.uptime)) {
    refuse(id, "busy", msg("this address sends too many messages; slow down"));
    return;
  }
  wire::FromPlayer message;
  try {
    message = wire::read_from_player(line, event_->rules());
  } catch (const BadData& bad) {
    refuse(id, "garbled", msg("that line is not a message: {problem}", bad.message));
    return;
  }
  const bool is_timed = event_->rules().ticks_per_second > 0;
  if (connection->second.stage != static_cast<Stage>(std::min<std::size_t>(message.index(), 3)) ||
      (is_timed ? std::holds_alternative<wire::Play>(message)
                : std::holds_alternative<wire::Ticks>(message))) {
    refuse(id, "out-of-order",
           msg("the order is join, accept, ready, and then a move for each turn"));
    return;
  }
  try {
    std::visit([&](const auto& content) { handle(id, content); }, message);
  } catch (const BadData& bad) {
    if (bad.reason.verdict != Verdict::kUnsupported || event_->manifest().has_master()) throw;
    give_up_game(id, bad.message);
  }
}

const Entrant* Referee::entrant_of(const KeyBytes& player) const {
  return event_->manifest().season ? ledger_->everyone().holder_of(player)
                                   : event_->find_player(player);
}

std::optional<Objection> Referee::objection_to(const PublicKey& player) const {
  const Manifest& manifest = event_->manifest();
  const Entrant* listed = entrant_of(player.bytes);
  if (ledger_->everyone().retired().contains(player.bytes) ||
      disk_->fact(Disk::kLeakedFacts + to_hex(player.bytes)))
    return Objection{"retired-key", msg("this key has been replaced; play with the new one")};
  if (listed == nullptr && door_ == nullptr && (manifest.season || !manifest.entrants.empty()))
    return Objection{"not-on-roster",
                     msg("the key {key} is not on this event's roster", player.text())};
  if (barred_.contains(player.bytes) ||
      (listed != nullptr && listed->membership != Membership::kActive))
    return Objection{"removed", msg("the moderator has removed you from this season")};
  return std::nullopt;
}

void Referee::handle(ConnectionId id, const wire::Join& join) {
  Connection& connection = connections_.at(id);
  const KeyBytes& player = join.key.bytes;
  const bool is_signed =
      check_signature(join.key, "join", join_digest(event_->digest(), connection.challenge, join),
                      join.signature) == SignatureCheck::kGood;
  const auto is_meant = [&](const OpenGame& open) {
    return join.slot == 0 || join.slot == slot_of(open.game.start());
  };
  // A run lasts only as long as its connection.
  if (is_signed && games_.contains(player) && games_.at(player).pacing &&
      is_meant(games_.at(player)))
    end_game(player, Ending::Kind::kCut, "disconnected");
  const auto open = games_.find(player);
  const bool rejoins = open != games_.end() && is_meant(open->second);
  if (!is_signed) {
    refuse(id, "bad-signature",
           msg("that is not this key's signature on this connection's challenge"));
  } else if (join.key.same_key(key_->public_key())) {
    refuse(id, "own-key", msg("a key cannot referee its own game; play with another key"));
  } else if (const auto ended =
                 join.slot == 0 || rejoins ? std::nullopt : ledger_->ended_game(join.slot);
             ended && ended->header.player_key->same_key(join.key)) {
    send(id, wire::End{*ended});
    hang_up(id);
  } else if (const auto objection = objection_to(join.key)) {
    refuse(id, objection->reason, objection->message);
  } else if (join.slot != 0 && !rejoins) {
    refuse(id, "no-such-game",
           msg("game {slot} is no longer open; the event's log says how it ended", join.slot));
  } else if (rejoins && join.is_retry && open->second.client.value_or(join.client) != join.client) {
    refuse(id, "replaced", msg("this key has connected again elsewhere"));
  } else {
    if (online_.contains(player))
      refuse(online_.at(player), "replaced", msg("this key has connected again elsewhere"));
    online_[player] = id;
    connection.player = join.key;
    connection.client = join.client;
    if (rejoins) {
      start_clock(open->second);
      send_start(id, open->second);
    } else {
      offer_game(id, join);
    }
  }
}

std::uint64_t Referee::open_slot(const KeyBytes& player) const {
  return games_.contains(player) ? slot_of(games_.at(player).game.start()) : 0;
}

bool Referee::within_rate(const std::string& address) {
  auto& times = recent_offers_[address];
  if (times.size() >= limits_.games_per_minute) return false;
  times.push_back(now_.steady);
  return true;
}

std::optional<Objection> Referee::objection_to_game(const Connection& connection,
                                                    const std::string& name) {
  const bool is_new = entrant_of(connection.player->bytes) == nullptr;
  if (door_ != nullptr)
    return door_->objection_to_game(connection.address, is_new ? name : "", now_.uptime);
  const auto problem = is_new ? new_name_problem(name, msg("that name")) : std::nullopt;
  if (!problem) return std::nullopt;
  return Objection{"bad-name", msg("{problem}; choose another", problem->message)};
}

// The slot and its commitment go out before the player's nonce comes in, so the referee cannot
// pick a slot to suit the nonce.
void Referee::offer_game(ConnectionId id, const wire::Join& join) {
  Connection& connection = connections_.at(id);
  const std::uint64_t attempts = event_->manifest().attempts;
  if (attempts != 0 && ledger_->auditor().standings().attempts_used(join.key.bytes) >= attempts) {
    refuse(id, "no-attempts-left",
           msg("this key has no attempts left; the event allows {attempts}", attempts));
    return;
  }
  const Entrant* listed = entrant_of(join.key.bytes);
  if (listed == nullptr && door_ != nullptr && join.is_unnamed) {
    refuse(id, "name-needed", msg("you are new here, so choose a name, as with --name"));
    return;
  }
  if (const auto objection = objection_to_game(connection, join.name)) {
    refuse(id, objection->reason, objection->message);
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
  connection.secret = secret_for(offer.slot);
  offer.commitment = commit_to(connection.secret);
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
  if (door_ != nullptr) {
    // Another may have taken the name since the offer, or the moderator have given this key
    // another.
    const KeyBytes& player = connection.player->bytes;
    const Entrant* member = entrant_of(player);
    auto objection = objection_to_game(connection, offer.name);
    if (member != nullptr && member->name != offer.name)
      objection = {"busy", msg("your name has just changed; try again")};
    if (objection) {
      refuse(id, objection->reason, objection->message);
      return;
    }
    if (member == nullptr) door_->let_in(offer.name, player, connection.address, now_.uptime);
    bring_in({offer.name, {}, player});
  }
  log(start, {}, connection.address);
  OpenGame& open = open_game(std::move(start), connection.secret);
  keep(open.game);
  send_start(id, open);
  // The bots may have finished it before the player's first turn.
  if (open.game.over()) end_game(connection.player->bytes, Ending::Kind::kFinished, {});
}

void Referee::start_clock(OpenGame& open) {
  if (now_.steady == woke_at_) return;
  if (std::exchange(open.waits, false)) open.move_due = next_move_due();
}

void Referee::send_start(ConnectionId id, OpenGame& open) {
  open.client = connections_.at(id).client;
  open.address = connections_.at(id).address;
  connections_.at(id).stage = Stage::kStarted;
  send(id, wire::Start{open.game.start()});
}

void Referee::handle(ConnectionId id, const wire::Ready& /*ready*/) {
  connections_.at(id).stage = Stage::kPlaying;
  OpenGame& open = games_.at(connections_.at(id).player->bytes);
  open.game.start().header.timed ? begin_run(id, open) : send_turn(id);
}

void Referee::handle(ConnectionId id, const wire::Play& play) {
  OpenGame& open = games_.at(connections_.at(id).player->bytes);
  if (const auto objection = open.game.play(play)) {
    refuse(id, objection->reason, objection->message);
    return;
  }
  start_clock(open);
  open.move_due = next_move_due();
  keep(open.game);
  send_turn(id);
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

Referee::Time Referee::next_move_due() const {
  return now_.steady + std::chrono::milliseconds(event_->manifest().move_time_ms);
}

void Referee::end_overdue_games() {
  const Time time = now_.steady;
  for (auto next = games_.begin(); next != games_.end();) {
    const auto& [player, open] = *next++;
    if (open.waits || open.pacing) continue;
    if (time > open.move_due) {
      end_game(player, Ending::Kind::kAbandoned, "timeout");
    } else if (!online_.contains(player) && time > open.left_at + seconds(limits_.grace_seconds)) {
      end_game(player, Ending::Kind::kAbandoned, "disconnected");
    }
  }
}

void Referee::check_deadlines(Moment now) {
  now_ = now;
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
  if (event_->rules().ticks_per_second > 0) cut_overdue_runs();
  // A phone drops its connections, and a blind game against bots gains nothing from a pause.
  if (event_->manifest().move_time_ms != 0) end_overdue_games();
  for (auto& [address, times] : recent_offers_) {
    while (!times.empty() && time > times.front() + seconds(60)) times.pop_front();
  }
  std::erase_if(recent_offers_, [](const auto& entry) { return entry.second.empty(); });
}

void Referee::pause(Moment now) {
  cut_runs("server", now);
  std::vector<std::pair<ConnectionId, Message>> farewells;
  for (const auto& [id, connection] : connections_) {
    if (connection.stage <= Stage::kOffered) {
      farewells.emplace_back(id, msg("the event is paused; try again later"));
    } else {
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

}  // namespace playproof
