#include "libverify/event/deal_spool.hpp"

#include <algorithm>
#include <stdexcept>

namespace playproof {
namespace {

constexpr std::size_t kBatch = 8192;

}  // namespace

Spool::~Spool() = default;

void DealSpool::add(const Entry& entry) {
  recent_.push_back(entry);
  if (!spool_ || recent_.size() < kBatch) return;
  spool_->append(std::as_bytes(std::span(recent_)));
  ++spooled_batches_;
  recent_.clear();
}

void DealSpool::drain(const std::function<void(const Entry&)>& visit) {
  std::vector<Entry> batch(spooled_batches_ > 0 ? kBatch : 0);
  const auto bytes = std::as_writable_bytes(std::span(batch));
  for (; spooled_batches_ > 0; --spooled_batches_) {
    // Going on would pass games whose deals were never checked.
    if (spool_->read(bytes) != bytes.size()) throw std::logic_error("the spool lost entries");
    std::ranges::for_each(batch, visit);
  }
  spool_.reset();
  std::ranges::for_each(recent_, visit);
  recent_.clear();
}

}  // namespace playproof
