// What the referee signs and stores, and how it goes on from that after a pause or a crash.
#include "libverify/json/record_json.hpp"
#include "libverify/record/canonical.hpp"
#include "libverify/record/deal.hpp"
#include "tools/kit/host/referee.hpp"

namespace playproof {

// A fresh one for each offer, so that no copy of the store can deal a deck that was seen.
SlotSecret Referee::secret_for(std::uint64_t slot) const {
  const Manifest& manifest = event_->manifest();
  return manifest.has_master() ? slot_secret(master_secret(*key_, manifest.salt), slot)
                               : random_bytes<SlotSecret>();
}

Referee::Recovery Referee::recover(Moment now) {
  now_ = now;
  std::map<std::string, std::string> kept = disk_->facts_below(KeptGame::kFacts);
  Recovery recovery;
  for (const Record& start : ledger_->open_starts()) {
    const auto found = kept.extract(cat(slot_of(start)));
    if (!take_up(start, found ? found.mapped() : "")) ++recovery.voided;
  }
  for (const auto& [slot, game] : kept) disk_->erase(cat(KeptGame::kFacts, slot));
  cut_runs("server", now);
  recovery.waiting = games_.size();
  return recovery;
}

// To begin a game again would let its player take back moves whose cards they have seen.
bool Referee::take_up(const Record& start, const std::string& kept) {
  const KeyBytes& player = start.header.player_key->bytes;
  const bool has_master = event_->manifest().has_master();
  try {
    const JsonDocument document(kept);
    const KeptGame game = KeptGame::read(document.root(), event_->rules());
    const SlotSecret secret = game.secret.value_or(secret_for(slot_of(start)));
    if (commit_to(secret) == std::get<CommittedDeal>(start.header.deal).commitment &&
        open_game(start, secret).game.restore(game))
      return games_.at(player).waits = true;
  } catch (const BadData&) {  // NOLINT(bugprone-empty-catch): it is voided, as one that is missing.
  }
  games_.erase(player);
  if (has_master) {
    open_game(start, secret_for(slot_of(start)));
    end_game(player, Ending::Kind::kVoided, "crash");
    return false;
  }
  void_slot(slot_of(start));
  return false;
}

void Referee::void_slot(std::uint64_t slot) {
  VoidLine line{slot, now_.utc};
  sign_void_line(line, event_->digest(), *key_);
  ledger_->add(trusted_line(line, *event_), write_void_line(line, event_->manifest()));
  disk_->erase(cat(KeptGame::kFacts, line.slot));
}

// Its rules have failed, or its record is full. No record of it could be checked.
void Referee::give_up_game(ConnectionId id, const Message& why) {
  Connection& connection = connections_.at(id);
  const KeyBytes player = connection.player->bytes;
  const std::uint64_t slot = games_.contains(player) ? open_slot(player) : connection.offer.slot;
  games_.erase(player);
  connection.stage = Stage::kPlaying;  // Its slot is used, and is not offered again.
  void_slot(slot);
  failures_.push_back(
      msg("game {slot} is voided, and its attempt given back: {problem}", slot, why));
  refuse(id, "rules-failed", why);
}

Referee::OpenGame& Referee::open_game(Record start, const SlotSecret& secret) {
  const KeyBytes player = start.header.player_key->bytes;
  OpenGame open{{event_->rules(), std::move(start), secret}, next_move_due(), now_.steady};
  return games_.emplace(player, std::move(open)).first->second;
}

std::size_t Referee::keep(const RefereedGame& game) {
  const std::string text = game.kept().write(event_->rules());
  disk_->put(cat(KeptGame::kFacts, slot_of(game.start())), text);
  return text.size();
}

void Referee::log(Record& record, std::vector<std::size_t> winners, const std::string& address) {
  seal(record, *key_);
  const std::string text = write_record(record, event_->rules(), Layout::kLine);
  ledger_->add(trusted_line(record, std::move(winners), *event_), text);
  if (door_ != nullptr) door_->count_logged(address, text.size(), now_.uptime);
}

void Referee::end_game(KeyBytes player, Ending::Kind kind, const std::string& cause) {
  const auto open = games_.extract(player);
  const RefereedGame& game = open.mapped().game;
  // A run counts as of its last tick, which came while the event was open.
  std::int64_t time = game.run() ? game.run()->utc : now_.utc;
  if (const auto& place = ledger_->outlines().back().season; place && game.start().header.timed)
    time = std::clamp(time, place->opens, place->closes);
  Record record = game.record(kind, cause, time);
  log(record, game.winners(), open.mapped().address);
  disk_->erase(cat(KeptGame::kFacts, slot_of(record)));
  if (!online_.contains(player)) return;
  const ConnectionId id = online_.at(player);
  send(id, wire::End{record});
  hang_up(id);
}

void Referee::sign_change(const Change& change) {
  const Auditor& auditor = ledger_->auditor();
  MemberLine line{auditor.member_lines() + 1, auditor.latest_digest(), change, now_.utc};
  sign_member_line(line, event_->digest(), *key_);
  ledger_->add(trusted_line(line, *event_), write_member_line(line, event_->manifest()));
}

// An open event's log knows a member only from their first line in it.
void Referee::bring_in(const Entrant& member) {
  if (ledger_->members().holder_of(*member.key) == nullptr)
    sign_change({Change::Kind::kKey, member.name, *member.key});
}

void Referee::amend(const Change& change, Moment now) {
  now_ = now;
  if (const Entrant* member = door_ != nullptr ? ledger_->everyone().named(change.name) : nullptr)
    bring_in(*member);
  const bool is_new_key = change.kind == Change::Kind::kKey;
  const auto leaving =
      change.kind == Change::Kind::kRename ? std::nullopt : ledger_->members().key_of(change.name);
  if (leaving && games_.contains(*leaving))
    end_game(*leaving, Ending::Kind::kAbandoned, is_new_key ? "key-replaced" : "removed");
  sign_change(change);
  if (leaving) bar(*leaving);
}

void Referee::bar(const KeyBytes& member) {
  barred_.insert(member);
  if (!online_.contains(member)) return;
  const Objection why = objection_to({.bytes = member}).value();
  refuse(online_.at(member), why.reason, why.message);
}

void Referee::close(Ending::Kind kind, const std::string& cause, bool ends_season, Moment now) {
  now_ = now;
  while (!games_.empty()) end_game(games_.begin()->first, kind, cause);
  while (!connections_.empty()) {
    send(connections_.begin()->first, wire::no_event());
    hang_up(connections_.begin()->first);
  }
  const Manifest& manifest = event_->manifest();
  auto closing = std::make_unique<Closing>(ledger_->auditor().expected_closing());
  if (manifest.has_master()) closing->master = master_secret(*key_, manifest.salt);
  closing->time = now.utc;
  closing->last = ends_season;
  sign_closing(*closing, manifest, *key_);
  const std::string text = write_closing(*closing, manifest);
  ledger_->add({.kind = LogLine::Kind::kClosing, .closing = std::move(closing)}, text);
}

}  // namespace playproof
