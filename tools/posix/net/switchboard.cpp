#include "tools/posix/net/switchboard.hpp"

#include <algorithm>

#include "tools/posix/process/clock.hpp"

namespace playproof {
namespace {

// The standard's steady clock stands while a laptop sleeps, so it would not show that it has.
WakingTime::Time steady_time() {
  timespec time{};
  ::clock_gettime(CLOCK_BOOTTIME, &time);
  return WakingTime::Time(time.tv_sec * 1000 + time.tv_nsec / 1'000'000);
}

}  // namespace

std::size_t most_lingering(std::size_t connections) {
  return std::clamp<std::size_t>(connections / 4, 1, 64);
}

Switchboard::Switchboard(Host& host, std::function<void(Task)> post)
    : host_(&host), post_(std::move(post)), waking_time_(steady_time()) {}

Moment Switchboard::moment() {
  const WakingTime::Time uptime = steady_time();
  const Moment present{waking_time_.at(uptime), now(), uptime};
  if (waking_time_.take_long_stop()) host_->woke(present);
  return present;
}

void Switchboard::after_commit(Task task) {
  if (task) after_commit_.push_back(std::move(task));
  if (!std::exchange(is_commit_posted_, true)) post_([this] { commit(); });
}

void Switchboard::commit() {
  is_commit_posted_ = false;
  for (auto& [to, line] : host_->commit()) line ? send(to, std::move(line)) : hang_up(to);
  for (const Task& task : std::exchange(after_commit_, {})) task();
  while (lingering_.size() > most_lingering(limits().connections)) drop(*lingering_.begin());
}

void Switchboard::check_deadlines() {
  host_->tick(moment());
  after_commit();
  std::vector<ConnectionId> overdue;
  for (const ConnectionId id : lingering_) {
    if (*connections_.at(id).drop_at <= Clock::now()) overdue.push_back(id);
  }
  for (const ConnectionId id : overdue) drop(id);
}

void Switchboard::pause() {
  host_->pause(moment());
  after_commit();
}

void Switchboard::open(std::shared_ptr<Link> link, ConnectionId& id, const std::string& address) {
  id = ++last_id_;
  connections_[id].link = std::move(link);
  host_->connected(id, address, moment());
  after_commit();
}

void Switchboard::received(ConnectionId id, std::string_view piece, bool ends_message) {
  const auto found = connections_.find(id);
  if (found == connections_.end() || found->second.drop_at) return;
  std::string& message = found->second.received;
  message += piece;
  if (message.size() > limits().line_bytes) {
    message.clear();
    host_->received_too_much(id, moment());
  } else if (ends_message) {
    host_->received(id, std::exchange(message, {}), moment());
  }
  after_commit();
}

void Switchboard::send(ConnectionId id, SharedLine line) {
  const auto found = connections_.find(id);
  if (found == connections_.end()) return;
  found->second.unsent.push_back(std::move(line));
  if (found->second.unsent.size() == 1) write_next(found->second);
}

void Switchboard::hang_up(ConnectionId id) {
  const auto found = connections_.find(id);
  if (found == connections_.end() || found->second.drop_at) return;
  // Closing with unread input would reset the connection, and the refusal could be lost.
  found->second.drop_at = Clock::now() + std::chrono::seconds(2);
  lingering_.insert(id);
  if (found->second.unsent.empty()) write_next(found->second);
}

void Switchboard::write_next(Connection& connection) {
  if (!connection.unsent.empty()) {
    connection.link->write(connection.unsent.front());
  } else if (connection.drop_at) {
    connection.link->shut();
  }
}

void Switchboard::written(ConnectionId id) {
  const auto found = connections_.find(id);
  if (found == connections_.end()) return;
  found->second.unsent.pop_front();
  write_next(found->second);
}

void Switchboard::fell_silent(ConnectionId id) {
  host_->lost(id, moment());
  after_commit([this, id] {
    const auto found = connections_.find(id);
    found == connections_.end() || found->second.unsent.empty() ? drop(id) : hang_up(id);
  });
}

void Switchboard::drop(ConnectionId id) {
  host_->lost(id, moment());
  lingering_.erase(id);
  if (const auto gone = connections_.extract(id)) gone.mapped().link->close();
}

}  // namespace playproof
