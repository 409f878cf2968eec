// Joins a host to connections of any kind, and to the clocks. All of it runs on one thread.
#pragma once

#include <chrono>
#include <deque>
#include <map>
#include <set>

#include "tools/kit/host/host.hpp"
#include "tools/kit/host/waking_time.hpp"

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
  using Task = std::function<void()>;

  // `post` runs a task after those that are ready, so that one commit serves them all.
  Switchboard(Host& host, std::function<void(Task)> post);

  Moment moment();
  const RefereeLimits& limits() const { return host_->limits(); }

  // Runs the task once all that has happened so far is on disk.
  void after_commit(Task task = {});
  void check_deadlines();
  void pause();
  bool is_idle() const { return connections_.empty() && !is_commit_posted_; }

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

  void commit();
  void send(ConnectionId id, SharedLine line);
  void hang_up(ConnectionId id);
  static void write_next(Connection& connection);

  Host* host_;
  std::function<void(Task)> post_;
  WakingTime waking_time_;
  bool is_commit_posted_ = false;
  std::vector<Task> after_commit_;
  std::map<ConnectionId, Connection> connections_;
  std::set<ConnectionId> lingering_;  // Hung up on, and not yet closed.
  ConnectionId last_id_ = 0;
};

}  // namespace playproof
