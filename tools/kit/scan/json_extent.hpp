#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

namespace playproof {

// How many bytes at the start of a text are JSON: one object or list, or several in a row. It
// checks the structure, and not how numbers or escapes are spelled.
class JsonExtent {
 public:
  void append(std::string_view text) {
    for (std::size_t at = 0; at < text.size() && holds_; ++at) {
      holds_ = accept(text[at]);
      if (holds_) ++size_;
    }
  }
  std::size_t size() const { return size_; }

 private:
  enum class Next : std::uint8_t { kValue, kKey, kColon, kComma };
  static constexpr std::size_t kDeepest = 1000;

  static bool is_in(std::string_view set, char byte) { return set.find(byte) != set.npos; }

  bool accept(char byte) {
    if (in_string_) {
      if (!std::exchange(escaped_, !escaped_ && byte == '\\')) in_string_ = byte != '"';
      return byte != '\n';
    }
    const bool was_in_word = std::exchange(in_word_, is_in("truefalsn0123456789.+-E", byte));
    if (is_in(" \t\r\n", byte) || (size_ < 3 && is_in("\xEF\xBB\xBF", byte))) return true;
    if (byte == '{' || byte == '[') {
      const bool fits = closers_.empty() || next_ == Next::kValue;
      closers_ += byte == '{' ? '}' : ']';
      next_ = first_in_member();
      return fits && closers_.size() <= kDeepest;
    }
    if (closers_.empty()) return false;
    const Next wanted = std::exchange(next_, Next::kComma);
    if (in_word_) return was_in_word || wanted == Next::kValue;
    if (byte == '"') {
      in_string_ = true;
      if (wanted == Next::kKey) next_ = Next::kColon;
      return wanted == Next::kKey || wanted == Next::kValue;
    }
    if (byte == ',' || byte == ':') {
      next_ = byte == ',' ? first_in_member() : Next::kValue;
      return wanted == (byte == ',' ? Next::kComma : Next::kColon);
    }
    const bool fits =
        byte == closers_.back() && (wanted == Next::kComma || wanted == first_in_member());
    closers_.pop_back();
    return fits;
  }
  Next first_in_member() const { return closers_.back() == '}' ? Next::kKey : Next::kValue; }

  std::string closers_;
  std::size_t size_ = 0;
  Next next_ = Next::kValue;
  bool holds_ = true;
  bool in_string_ = false;
  bool escaped_ = false;
  bool in_word_ = false;
};

}  // namespace playproof
