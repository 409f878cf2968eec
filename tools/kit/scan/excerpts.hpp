#pragma once

#include <deque>
#include <optional>
#include <set>
#include <string>

#include "tools/kit/scan/text_scanner.hpp"

namespace playproof {

// A page sums up a post by its first words, and so may cut a code that it also holds whole. This
// drops such excerpts and keeps the order of the rest, in bounded memory.
class ExcerptFilter {
 public:
  // Pages, feeds and exports. In plain text a person cut the code, and should hear of it.
  static bool suits(std::string_view start_of_file);

  void add(TextScanner::Found found);
  // Nothing while the oldest may yet prove an excerpt, which it cannot once the text `has_ended`.
  std::optional<TextScanner::Found> next(bool has_ended);

 private:
  bool is_excerpt(const std::string& code) const;

  std::deque<TextScanner::Found> held_;
  std::size_t held_bytes_ = 0;
  std::set<std::string> whole_codes_;
  std::deque<std::set<std::string>::iterator> oldest_first_;
  std::size_t whole_bytes_ = 0;
};

}  // namespace playproof
