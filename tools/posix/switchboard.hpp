// Carries out a referee's orders, on connections of any kind and on the disk. It has no referee
// between the events of a season. All of it runs on the server's one thread.
#pragma once

#include <chrono>
#include <deque>
#include <map>
#include <set>

#include "tools/kit/host/waking_time.hpp"
#include "tools/posix/log_queue.hpp"

namespace playproof {

class Link {
 public:
  virtual ~Link() = default;
  // One at a time. Report it with Switchboard::written() or drop().
  virtual void write(SharedLine line) = 0;
  // Tells the other side that nothing more will come.
  virtual void shut() = 0;
  virtual void close() = 0;
};

// Refused connections that may stay open for their last line. A flood must not use up the files.
std::size_t most_lingering(std::size_t connections);

class Switchboard {
 public:
  using Task = LogQueue::Task;

  // `post` hands a task from any thread to the server's.
  explicit Switchboard(std::function<void(Task)> post);

  // The referee's time, which stands while the process is stopped.
  Moment moment();
  const RefereeLimits& limits() const { return limits_; }
  void set_limits(const RefereeLimits& limits) { limits_ = limits; }
  void before_each_connection(Task task) { before_connection_ = std::move(task); }

  void attach(Referee& referee, RefereeFiles& files);
  // The referee must have no connection and wait for no write.
  void detach();
  // Call it after anything else has called the referee.
  void carry_out_orders();
  // Runs the task once all that the referee has ordered so far is on disk.
  void after_writes(Task task);
  void check_deadlines();
  void pause();
  bool is_idle() const;

  // What the links report. `id` is set before anything is written.
  void open(std::shared_ptr<Link> link, ConnectionId& id, const std::string& address);
  void received(ConnectionId id, std::string_view piece, bool ends_message);
  void written(ConnectionId id);
  // The other side has closed its half, and may still read the answer.
  void fell_silent(ConnectionId id);
  void drop(ConnectionId id);

 private:
  using Clock = std::chrono::steady_clock;
  struct Connection {
    std::shared_ptr<Link> link;
    std::string received;
    std::deque<SharedLine> unsent;
    std::optional<Clock::time_point> drop_at;
  };

  void send(ConnectionId id, SharedLine line);
  void hang_up(ConnectionId id);
  static void write_next(Connection& connection);

  std::function<void(Task)> post_;
  Task before_connection_;
  RefereeLimits limits_;
  WakingTime waking_time_;
  Referee* referee_ = nullptr;
  std::map<ConnectionId, Connection> connections_;
  std::set<ConnectionId> lingering_;  // Hung up on, and not yet closed.
  ConnectionId last_id_ = 0;
  std::optional<LogQueue> queue_;
};

}  // namespace playproof
