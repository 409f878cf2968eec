// The pieces that several screens share.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "common/message.hpp"
#include "tools/terminal/screen.hpp"

namespace playproof {

// Text that scrolls, and wraps to the screen.
class Pager {
 public:
  struct Line {
    std::string text;
    Style style = Style::kPlain;
  };

  explicit Pager(std::vector<Line> lines) : lines_(std::move(lines)) {}

  void add(Line line) { lines_.push_back(std::move(line)); }
  // Between the title and the status row.
  void draw(Screen& screen);
  // False if the key is not one that scrolls.
  bool scroll(Key key);

 private:
  std::vector<Line> lines_;
  std::ptrdiff_t top_ = 0;
  std::ptrdiff_t page_ = 1;
};

void show_manual(Screen& screen, const Message& game, std::string_view markdown);

// Nothing if the user backs out. `selected` is where the cursor starts. An empty entry is a gap.
std::optional<std::size_t> pick(Screen& screen, std::string_view title,
                                const std::vector<std::string>& entries, std::size_t selected = 0);

// Lets the user edit a line on the status row, below what `draw` shows.
std::optional<std::string> edit_line(Screen& screen, std::string_view label, std::string text,
                                     const std::function<void()>& draw);

// One step forward or back among `count` places, going round.
std::size_t step_round(std::size_t place, bool forward, std::size_t count);

}  // namespace playproof
