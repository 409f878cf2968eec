#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "common/message.hpp"

namespace playproof {

// Cuts text that comes in pieces into lines, in bounded memory.
class LineSplitter {
 public:
  // A line longer than `longest` is cut one byte after that, so that its reader can refuse it.
  explicit LineSplitter(std::size_t longest) : longest_(longest) {}

  // Call it only once next() has run dry.
  void feed(std::string_view text);
  void finish() { finished_ = true; }

  // The next whole line that is not blank. It lasts until the next call of either kind.
  std::optional<std::string_view> next();
  // Of the last line that was cut off, blank or not.
  std::size_t line_number() const { return line_number_; }
  // For a caller who could not read the last line. After `most` of those, it gives up.
  void count_unreadable(std::size_t most);
  // Whether it met a line that would not end, or too many unreadable ones. It takes no more then.
  bool gave_up() const { return gave_up_; }
  Message why_it_gave_up() const;

 private:
  std::size_t longest_;
  std::string buffer_;
  std::size_t start_ = 0;     // Of the next line.
  std::size_t searched_ = 0;  // No line ends before this.
  std::size_t dropped_ = 0;   // Of the present line, for being too long.
  std::size_t line_number_ = 0;
  std::size_t unreadable_ = 0;
  bool finished_ = false;
  bool gave_up_ = false;
  bool line_is_endless_ = false;
};

}  // namespace playproof
