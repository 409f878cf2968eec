#include "tests/support/memory_referee.hpp"

#include "common/text.hpp"

namespace playproof::test {

using Next = RemoteSeat::Next;

MemoryReferee::Player::Player(const Registry& games, std::uint64_t key_number,
                              const PublicKey& referee)
    : key(key_of(key_number)), seat(games, key, "Sample", referee) {}

MemoryReferee::MemoryReferee(Manifest manifest, const RefereeLimits& limits, const Registry& games)
    : games_(&games),
      log_(EventLog::begin(std::move(manifest), key_, games, kNoon)),
      referee_(log_, limits),
      lines_(lines_of(log_.manifest_line())) {}

MemoryReferee::Player& MemoryReferee::player(std::uint64_t key_number) {
  return players_.try_emplace(key_number, *games_, key_number, key_.public_key()).first->second;
}

void MemoryReferee::connect(Player& player) {
  player.connection = ++last_connection_;
  player.seat.reconnected();
  referee_.connected(player.connection, "127.0.0.1", now());
  carry_out_orders();
}

void MemoryReferee::join(Player& player) {
  connect(player);
  if (player.next == Next::kJoin) send(player, player.seat.join());
  if (player.next == Next::kSaveStart) send(player, player.seat.ready());
}

void MemoryReferee::send(Player& player, std::string_view line) {
  player.next = Next::kListen;
  referee_.received(player.connection, trim(line), now());
  carry_out_orders();
}

void MemoryReferee::move(Player& player) {
  ASSERT_EQ(player.next, Next::kMove);
  send(player, player.seat.move(legal_moves(player.seat.view()).front()));
}

void MemoryReferee::disconnect(Player& player) {
  player.next = Next::kListen;
  referee_.lost(std::exchange(player.connection, 0), now());
  carry_out_orders();
}

void MemoryReferee::wait(std::chrono::milliseconds time) {
  elapsed_ += time;
  referee_.check_deadlines(now());
  carry_out_orders();
}

void MemoryReferee::pause() {
  referee_.void_everything("paused", now());
  carry_out_orders();
}

void MemoryReferee::close() {
  lines_.emplace_back(trim(log_.close(now().utc)));
}

Moment MemoryReferee::now() const {
  return {elapsed_, kNoon + std::chrono::floor<std::chrono::seconds>(elapsed_).count()};
}

void MemoryReferee::carry_out_orders() {
  for (;;) {
    const RefereeOrders orders = referee_.take_orders();
    if (orders.sends.empty() && orders.writes.empty()) return;
    for (const RefereeOrders::Send& order : orders.sends) deliver(order);
    for (const std::string& line : orders.writes) {
      lines_.emplace_back(trim(line));
      referee_.stored(now());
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
    if (!step.reply.empty()) referee_.received(order.to, trim(step.reply), now());
  } catch (const TurnedAway& turned_away) {
    player.next = Next::kListen;
    player.refusal = turned_away.reason;
  }
}

}  // namespace playproof::test
