#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

#include "tools/posix/log_writer.hpp"

namespace playproof {

// Writes and syncs lines on a thread of its own. Those that arrive during one sync share the next,
// so the disk delays nobody's moves.
class LogQueue {
 public:
  using Task = std::function<void()>;

  // `hand_back` gets each line's task, or one that throws what went wrong.
  LogQueue(const LogWriter& log, std::function<void(Task)> hand_back);
  void add(const std::string& line, Task then);

 private:
  void serve(const std::stop_token& stop);

  const LogWriter* log_;
  std::function<void(Task)> hand_back_;
  std::mutex mutex_;
  std::condition_variable_any has_work_;
  std::string lines_;
  std::vector<Task> tasks_;
  std::jthread thread_;
};

}  // namespace playproof
