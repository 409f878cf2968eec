#include "tools/posix/log_queue.hpp"

#include <utility>

namespace playproof {

LogQueue::LogQueue(const LogWriter& log, std::function<void(Task)> hand_back)
    : log_(&log),
      hand_back_(std::move(hand_back)),
      thread_([this](const std::stop_token& stop) { serve(stop); }) {}

void LogQueue::add(const std::string& line, Task then) {
  const std::scoped_lock lock(mutex_);
  lines_ += line;
  tasks_.push_back(std::move(then));
  has_work_.notify_one();
}

void LogQueue::serve(const std::stop_token& stop) {
  for (;;) {
    std::unique_lock lock(mutex_);
    if (!has_work_.wait(lock, stop, [&] { return !tasks_.empty(); })) return;
    const std::string lines = std::exchange(lines_, {});
    std::vector<Task> tasks = std::exchange(tasks_, {});
    lock.unlock();
    try {
      log_->write(lines);
      log_->sync();
    } catch (...) {
      // Nothing may follow a torn line.
      hand_back_([failure = std::current_exception()] { std::rethrow_exception(failure); });
      return;
    }
    for (Task& task : tasks) hand_back_(std::move(task));
  }
}

}  // namespace playproof
