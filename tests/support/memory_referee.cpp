#include "tests/support/memory_referee.hpp"

#include "common/text.hpp"

namespace playproof::test {

using Next = RemoteSeat::Next;

MemoryHost::Player::Player(std::uint64_t key_number, const Registry& known)
    : games(&known), key(key_of(key_number)), seat(known, key, name, key_of(100).public_key()) {}

void MemoryHost::Player::forget_game() {
  seat = RemoteSeat(*games, key, name, key_of(100).public_key());
  next = Next::kListen;
}

Host::Setting MemoryHost::setting() {
  const auto hear = [this](const Message& words) { news += words.english() + '\n'; };
  return {key_, *games_, hear, hear, [](std::int64_t time) { return format_time(time); }};
}

void MemoryHost::crash(std::chrono::seconds away) {
  disk.crash();
  disk_is_held_ = false;
  elapsed_ += away;
  for (auto& [number, player] : players_) {
    player.connection = 0;
    player.next = Next::kListen;
  }
  start();
  commit();
}

void MemoryHost::release_disk() {
  disk_is_held_ = false;
  commit();
}

MemoryHost::Player& MemoryHost::player(std::uint64_t key_number) {
  return players_.try_emplace(key_number, key_number, *games_).first->second;
}

void MemoryHost::connect(Player& player) {
  player.connection = ++last_connection_;
  player.next = Next::kListen;
  player.refusal.clear();
  player.seat.reconnected();
  host().connected(player.connection, player.address, now());
  commit();
}

void MemoryHost::join(Player& player) {
  connect(player);
  if (player.next == Next::kJoin) send(player, player.seat.join());
  if (player.next == Next::kSaveStart) send(player, player.seat.ready());
}

void MemoryHost::send(Player& player, std::string_view line) {
  player.next = Next::kListen;
  host().received(player.connection, trim(line), now());
  commit();
}

void MemoryHost::move(Player& player) {
  ASSERT_EQ(player.next, Next::kMove);
  send(player, player.seat.move(legal_moves(player.seat.view()).front()));
}

void MemoryHost::play(Player& player) {
  player.forget_game();
  join(player);
  while (player.next == Next::kMove) move(player);
}

void MemoryHost::disconnect(Player& player) {
  player.next = Next::kListen;
  host().lost(std::exchange(player.connection, 0), now());
  commit();
}

void MemoryHost::wait(std::chrono::milliseconds time) {
  elapsed_ += time;
  host().tick(now());
  commit();
}

void MemoryHost::jump(std::chrono::seconds time) {
  jumped_ += time;
  wait({});
}

void MemoryHost::pause() {
  host().pause(now());
  commit();
}

Moment MemoryHost::now() const {
  const auto uptime = elapsed_ + stalled_;
  return {elapsed_, kNoon + std::chrono::floor<std::chrono::seconds>(uptime + jumped_).count(),
          uptime};
}

void MemoryHost::commit() {
  while (!disk_is_held_) {
    const std::vector<Send> sends = host().commit();
    if (sends.empty()) return;
    for (const Send& order : sends) deliver(order);
  }
}

void MemoryHost::deliver(const Send& order) {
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
    if (!step.reply.empty()) host().received(order.to, trim(step.reply), now());
  } catch (const TurnedAway& turned_away) {
    player.next = Next::kListen;
    player.refusal = turned_away.reason;
    host().lost(std::exchange(player.connection, 0), now());
  }
}

MemoryReferee::MemoryReferee(Manifest manifest, const RefereeLimits& limits)
    : wanted_(std::move(manifest)), limits_(limits) {
  crash();
}

void MemoryReferee::start() {
  host_.emplace(disk, setting()).set_limits(limits_);
  host_->start(wanted_, now());
}

void MemoryReferee::close() {
  host_->close(now());
  commit();
}

MemorySeason::MemorySeason(std::size_t weeks) : plan{"Sample Cup"} {
  for (std::size_t week = 0; week < weeks; ++week) {
    const std::int64_t opens = kNoon + (static_cast<std::int64_t>(week) * kWeek.count());
    Manifest& event = plan.events.emplace_back(
        Manifest{.name = cat("Week ", week + 1), .rules = "calc-1", .scoring = Scoring::kBest});
    event.attempts = 2;
    event.season = {
        .name = plan.name, .position = week + 1, .opens = opens, .closes = opens + kWeek.count()};
  }
  for (std::uint64_t number = 1; number <= 3; ++number)
    roster.roster[key_of(number).public_key().bytes] = cat("Sample ", number);
  crash();
}

void MemorySeason::start() {
  host_.emplace(disk, setting(), true).set_limits({.games_per_minute = 10'000});
  host_->follow(plan, now());
  host_->enrol(roster, "members.txt");
  host_->start("https://games.example.org/", now());
}

void MemorySeason::take_files() {
  host_->follow(plan, now());
  host_->enrol(roster, "members.txt");
  wait({});
}

void MemoryHost::moderate(const std::function<void(Book&)>& command) {
  Ledger ledger(disk, *games_);
  ledger.catch_up();
  Book book(disk, ledger);
  command(book);
  disk.commit();
  disk.has_had_another_writer = true;
  wait({});
}

void MemorySeason::close_event() {
  moderate([&](Book& book) { book.set_close_request({{host_->present(), now().utc}}); });
}

std::string MemorySeason::claim(const InvitationSecret& secret, const SecretKey& key) {
  const JsonDocument answer(
      host_->claim(write_claim(secret, key_of(100).public_key(), key), now()));
  commit();
  return std::string(answer.root().peek("reason").value_or(*answer.root().peek("type")).text());
}

std::string MemorySeason::phases() {
  return playproof::join(plan.events, " ", [&](const Manifest& event) {
    return phase_name(host_->phase_of(event.season->position));
  });
}

MemoryBoard::MemoryBoard(const Rules& first, const Registry& games)
    : MemoryHost(games), rules(&first) {
  crash();
}

void MemoryBoard::start() {
  host_.emplace(disk, setting(), true).set_limits({.games_per_minute = 10'000});
  host_->follow_board(*rules, "Sample Board", now());
  host_->start("https://games.example.org/", now());
}

}  // namespace playproof::test
