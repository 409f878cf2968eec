#include "tests/support/memory_referee.hpp"

#include "common/text.hpp"

namespace playproof::test {

using Next = RemoteSeat::Next;

MemoryReferee::Player::Player(const Registry& games, std::uint64_t key_number,
                              const PublicKey& referee)
    : key(key_of(key_number)), seat(games, key, "Sample", referee) {}

MemoryReferee::MemoryReferee(Manifest manifest, const RefereeLimits& limits, const Registry& games)
    : games_(&games),
      wanted_(std::move(manifest)),
      limits_(limits),
      lines_(lines_of(EventLog::begin(wanted_, key_, games, kNoon).manifest_line())) {
  crash();
}

playproof::Referee::Recovery MemoryReferee::crash() {
  unsynced_.clear();
  disk_is_held_ = false;
  for (auto& [number, player] : players_) {
    player.connection = 0;
    player.next = Next::kListen;
  }
  Auditor auditor(lines_[0], 1, *games_);
  for (std::size_t index = 1; index < lines_.size(); ++index)
    auditor.add(check_line(lines_[index], index + 1, auditor.event(), *games_));
  const std::set<std::size_t> open_lines = auditor.open_start_lines();
  log_ = EventLog::resume(std::move(auditor), wanted_, key_);
  playproof::Referee::Past past;
  if (journal_) past.journal = journal::read(*journal_, log_->event());
  for (std::size_t index = 1; index < lines_.size(); ++index) {
    const Record record = verify(lines_[index], *games_).record.value();
    if (record.ending) past.ended.push_back(record);
    if (open_lines.contains(index + 1)) past.open.push_back(record);
  }
  const auto recovery = referee_.emplace(*log_, limits_).recover(std::move(past), now());
  carry_out_orders();
  return recovery;
}

void MemoryReferee::release_disk() {
  disk_is_held_ = false;
  carry_out_orders();
}

MemoryReferee::Player& MemoryReferee::player(std::uint64_t key_number) {
  return players_.try_emplace(key_number, *games_, key_number, key_.public_key()).first->second;
}

void MemoryReferee::connect(Player& player) {
  player.connection = ++last_connection_;
  player.seat.reconnected();
  referee_->connected(player.connection, "127.0.0.1", now());
  carry_out_orders();
}

void MemoryReferee::join(Player& player) {
  connect(player);
  if (player.next == Next::kJoin) send(player, player.seat.join());
  if (player.next == Next::kSaveStart) send(player, player.seat.ready());
}

void MemoryReferee::send(Player& player, std::string_view line) {
  player.next = Next::kListen;
  referee_->received(player.connection, trim(line), now());
  carry_out_orders();
}

void MemoryReferee::move(Player& player) {
  ASSERT_EQ(player.next, Next::kMove);
  send(player, player.seat.move(legal_moves(player.seat.view()).front()));
}

void MemoryReferee::disconnect(Player& player) {
  player.next = Next::kListen;
  referee_->lost(std::exchange(player.connection, 0), now());
  carry_out_orders();
}

void MemoryReferee::wait(std::chrono::milliseconds time) {
  elapsed_ += time;
  referee_->check_deadlines(now());
  carry_out_orders();
}

void MemoryReferee::pause() {
  referee_->pause(now());
  carry_out_orders();
}

void MemoryReferee::close() {
  referee_->void_open_games(now());
  carry_out_orders();
  lines_.emplace_back(trim(log_->close(now().utc)));
}

Moment MemoryReferee::now() const {
  return {elapsed_, kNoon + std::chrono::floor<std::chrono::seconds>(elapsed_).count()};
}

void MemoryReferee::carry_out_orders() {
  for (;;) {
    const RefereeOrders orders = referee_->take_orders();
    unsynced_.insert(unsynced_.end(), orders.writes.begin(), orders.writes.end());
    if (orders.sends.empty() && (unsynced_.empty() || disk_is_held_)) return;
    for (const RefereeOrders::Send& order : orders.sends) deliver(order);
    for (; !unsynced_.empty() && !disk_is_held_; unsynced_.pop_front()) {
      const RefereeOrders::Write& write = unsynced_.front();
      if (!write.log.empty()) lines_.emplace_back(trim(write.log));
      journal_ = write.replaces_journal ? write.journal : journal_.value() + write.journal;
      referee_->stored(now());
    }
  }
}

void MemoryReferee::deliver(const RefereeOrders::Send& order) {
  const auto found = std::ranges::find(players_, order.to,
                                       [](const auto& entry) { return entry.second.connection; });
  if (found == players_.end()) return;
  Player& player = found->second;
  if (!order.line) {
    player.connection = 0;
    return;
  }
  try {
    const RemoteSeat::Step step = player.seat.receive(player.heard.emplace_back(trim(*order.line)));
    player.next = step.next;
    if (!step.reply.empty()) referee_->received(order.to, trim(step.reply), now());
  } catch (const TurnedAway& turned_away) {
    player.next = Next::kListen;
    player.refusal = turned_away.reason;
  }
}

}  // namespace playproof::test
