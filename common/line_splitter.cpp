#include "common/line_splitter.hpp"

#include <algorithm>
#include <utility>

#include "common/text.hpp"

namespace playproof {

void LineSplitter::feed(std::string_view text) {
  constexpr std::size_t kMostDropped = std::size_t{64} << 20;
  if (gave_up_) return;
  buffer_.erase(0, std::exchange(start_, 0));
  if (buffer_.size() > longest_ + 1) {
    dropped_ += buffer_.size() - (longest_ + 1);
    buffer_.resize(longest_ + 1);
  }
  searched_ = buffer_.size();
  gave_up_ = line_is_endless_ = dropped_ > kMostDropped;
  if (!gave_up_) buffer_ += text;
}

void LineSplitter::count_unreadable(std::size_t most) {
  if (++unreadable_ < most) return;
  gave_up_ = true;
  start_ = buffer_.size();
}

Message LineSplitter::why_it_gave_up() const {
  if (!gave_up_) return {};
  return line_is_endless_
             ? msg("this line does not end")
             : msg("after {number} lines that cannot be read, the rest is not read", unreadable_);
}

std::optional<std::string_view> LineSplitter::next() {
  while (start_ < buffer_.size()) {
    const std::size_t end = std::min(buffer_.find('\n', searched_), buffer_.size());
    searched_ = end;
    if (end == buffer_.size() && !finished_ && !gave_up_) break;
    const std::string_view line =
        std::string_view(buffer_).substr(start_, std::min(end - start_, longest_ + 1));
    start_ = searched_ = end + 1;
    dropped_ = 0;
    ++line_number_;
    if (line.size() > longest_ || !trim(line).empty()) return line;
  }
  return std::nullopt;
}

}  // namespace playproof
