#include "tools/posix/log_queue.hpp"

#include <utility>

namespace playproof {

LogQueue::LogQueue(RefereeFiles& files, std::function<void(Task)> hand_back)
    : files_(&files),
      hand_back_(std::move(hand_back)),
      thread_([this](const std::stop_token& stop) { serve(stop); }) {}

void LogQueue::add(const RefereeOrders::Write& write, Task then) {
  const std::scoped_lock lock(mutex_);
  batch_.append(write);
  tasks_.push_back(std::move(then));
  has_work_.notify_one();
}

void LogQueue::serve(const std::stop_token& stop) {
  for (;;) {
    std::unique_lock lock(mutex_);
    if (!has_work_.wait(lock, stop, [&] { return !tasks_.empty(); })) return;
    const RefereeOrders::Write batch = std::exchange(batch_, {});
    std::vector<Task> tasks = std::exchange(tasks_, {});
    lock.unlock();
    try {
      files_->store(batch);
    } catch (...) {
      // Nothing may follow a torn line.
      hand_back_([failure = std::current_exception()] { std::rethrow_exception(failure); });
      return;
    }
    for (Task& task : tasks) hand_back_(std::move(task));
  }
}

}  // namespace playproof
