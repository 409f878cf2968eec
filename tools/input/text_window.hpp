#pragma once

#include <string>

#include "tools/input/input.hpp"

namespace playproof {

// Random access to the part of a long text that a scanner is working on. Offsets count from the
// start of the whole text.
class TextWindow {
 public:
  static constexpr int kEnd = -1;

  explicit TextWindow(Input& input) : input_(&input) {}

  int at(std::size_t offset) {
    while (offset - base_ >= text_.size()) {
      if (!input_->read_more(text_)) return kEnd;
    }
    return static_cast<unsigned char>(text_[offset - base_]);
  }

  // Up to `size` bytes; they last until the next call.
  std::string_view from(std::size_t offset, std::size_t size) {
    at(offset + size);
    return std::string_view(text_).substr(std::min(offset - base_, text_.size()), size);
  }

  // Promises that nothing before `offset` will be asked for again.
  void forget_before(std::size_t offset) {
    if (offset < base_ + (std::size_t{256} << 10)) return;
    text_.erase(0, offset - base_);
    base_ = offset;
  }

 private:
  Input* input_;
  std::string text_;
  std::size_t base_ = 0;
};

}  // namespace playproof
