#pragma once

#include <condition_variable>
#include <deque>
#include <exception>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <system_error>
#include <thread>
#include <vector>

namespace playproof {

// The cores that this process may use.
std::size_t core_count();

// Works on batches in several threads, and delivers the results in order, so that the outcome
// does not depend on their number. Every thread takes turns at producing and delivering; only a
// few batches exist at a time.
template <typename In, typename Out>
class OrderedWork {
 public:
  std::function<std::optional<In>()> produce;
  std::function<Out(In& batch, std::size_t worker)> work;
  std::function<void(Out& result)> deliver;

  void run(std::size_t jobs) {
    // Starting threads would be most of the cost of a small job.
    for (std::optional<In> batch; first_batches_.size() < 2 && (batch = produce());) {
      first_batches_.push_back(std::move(*batch));
    }
    exhausted_ = first_batches_.size() < 2;
    window_ = 8 * jobs;
    {
      std::vector<std::jthread> helpers;
      const std::size_t threads = exhausted_ ? 1 : jobs;
      try {
        for (std::size_t worker = 1; worker < threads; ++worker)
          helpers.emplace_back([this, worker] { serve(worker); });
      } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch)
        // At a limit on threads, those that did start give the same result.
      }
      serve(0);
    }
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  std::optional<std::pair<std::size_t, In>> take() {
    const std::scoped_lock producing(produce_mutex_);
    {
      std::unique_lock lock(deliver_mutex_);
      has_room_.wait(lock, [&] { return failure_ || produced_ < delivered_ + window_; });
      if (failure_) return std::nullopt;
    }
    std::optional<In> batch;
    if (!first_batches_.empty()) {
      batch = std::move(first_batches_.front());
      first_batches_.pop_front();
    } else if (!exhausted_) {
      batch = produce();
      exhausted_ = !batch;
    }
    if (!batch) return std::nullopt;
    return std::pair(produced_++, std::move(*batch));
  }

  void serve(std::size_t worker) {
    try {
      while (auto batch = take()) {
        Out result = work(batch->second, worker);
        const std::scoped_lock lock(deliver_mutex_);
        done_.emplace(batch->first, std::move(result));
        // If a delivery throws, the count stays behind and nothing later is delivered.
        for (auto next = done_.extract(delivered_); next; next = done_.extract(++delivered_))
          deliver(next.mapped());
        has_room_.notify_all();
      }
    } catch (...) {
      const std::scoped_lock lock(deliver_mutex_);
      if (!failure_) failure_ = std::current_exception();
      has_room_.notify_all();
    }
  }

  std::mutex produce_mutex_;
  std::deque<In> first_batches_;
  std::size_t produced_ = 0;
  bool exhausted_ = false;

  std::mutex deliver_mutex_;
  std::condition_variable has_room_;
  std::map<std::size_t, Out> done_;
  std::size_t delivered_ = 0;
  std::size_t window_ = 0;
  std::exception_ptr failure_;
};

}  // namespace playproof
