#include "tools/posix/switchboard.hpp"

#include <algorithm>

#include "tools/posix/clock.hpp"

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

Switchboard::Switchboard(std::function<void(Task)> post)
    : post_(std::move(post)), waking_time_(steady_time()) {}

Moment Switchboard::moment() {
  const Moment present{waking_time_.at(steady_time()), now()};
  if (waking_time_.take_long_stop() && referee_ != nullptr) referee_->woke(present);
  return present;
}

void Switchboard::attach(Referee& referee, RefereeFiles& files) {
  queue_.emplace(files, post_);
  referee_ = &referee;
  carry_out_orders();
}

void Switchboard::detach() {
  queue_.reset();
  referee_ = nullptr;
}

void Switchboard::carry_out_orders() {
  if (referee_ == nullptr) return;
  RefereeOrders orders = referee_->take_orders();
  for (auto& [to, line] : orders.sends) line ? send(to, std::move(line)) : hang_up(to);
  for (const RefereeOrders::Write& write : orders.writes) {
    queue_->add(write, [this] {
      referee_->stored(moment());
      carry_out_orders();
    });
  }
}

void Switchboard::after_writes(Task task) {
  queue_ ? queue_->add({}, std::move(task)) : post_(std::move(task));
}

void Switchboard::check_deadlines() {
  const Moment present = moment();
  if (referee_ != nullptr) referee_->check_deadlines(present);
  carry_out_orders();
  std::vector<ConnectionId> overdue;
  for (const ConnectionId id : lingering_) {
    if (*connections_.at(id).drop_at <= Clock::now()) overdue.push_back(id);
  }
  for (const ConnectionId id : overdue) drop(id);
}

void Switchboard::pause() {
  if (referee_ != nullptr) referee_->pause(moment());
  carry_out_orders();
}

bool Switchboard::is_idle() const {
  return connections_.empty() && (referee_ == nullptr || !referee_->waits_for_disk());
}

void Switchboard::open(std::shared_ptr<Link> link, ConnectionId& id, const std::string& address) {
  if (before_connection_) before_connection_();
  id = ++last_id_;
  connections_[id].link = std::move(link);
  if (referee_ != nullptr) {
    referee_->connected(id, address, moment());
    carry_out_orders();
  } else {
    send(id, std::make_shared<const std::string>(wire::write(wire::no_event())));
    hang_up(id);
  }
  while (lingering_.size() > most_lingering(limits_.connections)) drop(*lingering_.begin());
}

void Switchboard::received(ConnectionId id, std::string_view piece, bool ends_message) {
  const auto found = connections_.find(id);
  if (found == connections_.end() || found->second.drop_at || referee_ == nullptr) return;
  std::string& message = found->second.received;
  message += piece;
  if (message.size() > limits_.line_bytes) {
    referee_->received_too_much(id, moment());
  } else if (ends_message) {
    referee_->received(id, std::exchange(message, {}), moment());
  }
  carry_out_orders();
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
  const auto found = connections_.find(id);
  if (found == connections_.end() || found->second.unsent.empty()) {
    drop(id);
    return;
  }
  if (referee_ != nullptr) referee_->lost(id, moment());
  hang_up(id);
}

void Switchboard::drop(ConnectionId id) {
  if (referee_ != nullptr) referee_->lost(id, moment());
  lingering_.erase(id);
  if (const auto gone = connections_.extract(id)) gone.mapped().link->close();
}

}  // namespace playproof
