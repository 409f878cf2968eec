#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>

#include "tools/kit/scan/json_extent.hpp"

namespace playproof {

// Random access to the part of a long text that a scanner is working on. Offsets count from the
// start of the whole text. Text that has not come yet reads as the end, and is remembered: what
// was worked out from it must be worked out again once there is more.
class TextWindow {
 public:
  static constexpr int kEnd = -1;

  TextWindow() = default;
  explicit TextWindow(std::string whole_text) : text_(std::move(whole_text)), finished_(true) {}

  void append(std::string_view text) {
    text_ += text;
    json_.append(text);
    if (base_ == 0) is_rtf_ = text_.starts_with("{\\rtf");
  }
  bool is_rtf() const { return is_rtf_; }
  bool is_json_up_to(std::size_t offset) const { return offset <= json_.size(); }
  // What the reader says that its bytes are in, if anything. Only names depend on it.
  const std::string& encoding() const { return encoding_; }
  void set_encoding(std::string name) { encoding_ = std::move(name); }
  void finish() { finished_ = true; }
  bool finished() const { return finished_; }
  std::size_t size() const { return base_ + text_.size(); }

  int at(std::size_t offset) {
    if (offset - base_ < text_.size()) return static_cast<unsigned char>(text_[offset - base_]);
    ran_short_ = !finished_;
    return kEnd;
  }
  // Up to `size` bytes; they last until more is appended or forgotten.
  std::string_view from(std::size_t offset, std::size_t size) {
    if (size > 0) at(offset + size - 1);
    return std::string_view(text_).substr(std::min(offset - base_, text_.size()), size);
  }
  // Whether a read since the last call went past what has come so far.
  bool ran_short() { return std::exchange(ran_short_, false); }

  // Promises that nothing before `offset` will be asked for again.
  void forget_before(std::size_t offset) {
    if (offset < base_ + (std::size_t{256} << 10)) return;
    text_.erase(0, offset - base_);
    base_ = offset;
  }

 private:
  std::string text_;
  std::string encoding_;
  JsonExtent json_;
  std::size_t base_ = 0;
  bool is_rtf_ = false;
  bool finished_ = false;
  bool ran_short_ = false;
};

}  // namespace playproof
