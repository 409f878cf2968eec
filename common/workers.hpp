// Work that may be spread over threads. This base class does it at once, on the caller's.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>

namespace playproof {

class Workers {
 public:
  using Step = std::function<void()>;

  virtual ~Workers() = default;

  // `work` may run on any thread, whose number it gets. `use` gets its result on the caller's
  // thread and in the order of these calls, so the outcome does not depend on the threads. What
  // either throws comes out of this call or a later one.
  template <typename Job, typename Use>
  void add(Job work, Use use) {
    const auto result = std::make_shared<std::optional<decltype(work(0))>>();
    queue([result, job = std::move(work)](std::size_t worker) mutable { *result = job(worker); },
          [result, take = std::move(use)] { take(**result); });
  }
  // Runs it once all that was added before it has been used.
  void then(Step step) { queue({}, std::move(step)); }
  virtual void wait() {}

 protected:
  using Work = std::function<void(std::size_t worker)>;

  // NOLINTNEXTLINE(performance-unnecessary-value-param): an override keeps them.
  virtual void queue(Work work, Step step) {
    if (work) work(0);
    step();
  }
};

}  // namespace playproof
