#include "tools/posix/process/parallel.hpp"

#include <sched.h>

#include <condition_variable>
#include <deque>
#include <mutex>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

namespace playproof {
namespace {

class Threads final : public Workers {
 public:
  explicit Threads(std::size_t count) : count_(count) {}
  Threads(const Threads&) = delete;
  Threads& operator=(const Threads&) = delete;
  ~Threads() override {
    const std::scoped_lock lock(mutex_);
    is_stopping_ = true;
    has_work_.notify_all();
  }

  void wait() override { use_all_but(0); }

 private:
  using Lock = std::unique_lock<std::mutex>;

  struct Job {
    Work work;
    Step step;
    bool is_done = false;
    std::exception_ptr failure;
  };

  void queue(Work work, Step step) override {
    {
      const std::scoped_lock lock(mutex_);
      const bool is_done = !work;
      Job& job = jobs_.emplace_back(Job{std::move(work), std::move(step), is_done});
      if (!is_done) waiting_.push_back(&job);
      // Starting threads would be most of the cost of one small job.
      if (waiting_.size() > 1 && !std::exchange(has_started_, true)) start_helpers();
    }
    has_work_.notify_one();
    use_all_but(8 * count_);
  }

  void start_helpers() {
    try {
      for (std::size_t worker = 1; worker < count_; ++worker)
        helpers_.emplace_back([this, worker] { help(worker); });
    } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch)
      // At a limit on threads, those that did start give the same result.
    }
  }

  void help(std::size_t worker) {
    Lock lock(mutex_);
    for (;;) {
      has_work_.wait(lock, [&] { return is_stopping_ || !waiting_.empty(); });
      if (is_stopping_) return;
      work_on_next(lock, worker);
    }
  }

  void work_on_next(Lock& lock, std::size_t worker) {
    Job& job = *waiting_.front();
    waiting_.pop_front();
    lock.unlock();
    try {
      job.work(worker);
    } catch (...) {
      job.failure = std::current_exception();
    }
    lock.lock();
    job.is_done = true;
    if (job.failure) waiting_.clear();
    has_result_.notify_one();
  }

  void use_all_but(std::size_t left) {
    Lock lock(mutex_);
    while (!jobs_.empty() && (jobs_.front().is_done || jobs_.size() > left)) {
      if (jobs_.front().is_done) {
        use_first(lock);
      } else if (waiting_.empty()) {
        has_result_.wait(lock);
      } else {
        work_on_next(lock, 0);
      }
    }
  }

  void use_first(Lock& lock) {
    if (jobs_.front().failure) std::rethrow_exception(jobs_.front().failure);
    const Step step = std::move(jobs_.front().step);
    jobs_.pop_front();
    lock.unlock();
    step();
    lock.lock();
  }

  std::size_t count_;
  std::mutex mutex_;
  std::condition_variable has_work_;
  std::condition_variable has_result_;
  std::deque<Job> jobs_;
  std::deque<Job*> waiting_;
  bool has_started_ = false;
  bool is_stopping_ = false;
  std::vector<std::jthread> helpers_;  // Last, so that they end before what they use.
};

}  // namespace

std::size_t core_count() {
  cpu_set_t cores;
  return ::sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

std::unique_ptr<Workers> make_threads(std::size_t count) {
  if (count == 1) return std::make_unique<Workers>();
  return std::make_unique<Threads>(count);
}

}  // namespace playproof
