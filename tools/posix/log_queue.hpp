#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

#include "tools/posix/referee_files.hpp"

namespace playproof {

// Writes and syncs lines on a thread of its own. Those that arrive during one sync share the next,
// so a move waits for at most two, however many people play.
class LogQueue {
 public:
  using Task = std::function<void()>;

  // `hand_back` gets each write's task, or one that throws what went wrong.
  LogQueue(RefereeFiles& files, std::function<void(Task)> hand_back);
  void add(const RefereeOrders::Write& write, Task then);

 private:
  void serve(const std::stop_token& stop);

  RefereeFiles* files_;
  std::function<void(Task)> hand_back_;
  std::mutex mutex_;
  std::condition_variable_any has_work_;
  RefereeOrders::Write batch_;
  std::vector<Task> tasks_;
  std::jthread thread_;
};

}  // namespace playproof
