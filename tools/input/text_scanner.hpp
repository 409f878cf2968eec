#pragma once

#include <optional>
#include <string>

#include "tools/input/text_window.hpp"

namespace playproof {

// Finds every code in a text, in order, in linear time and bounded memory.
class TextScanner {
 public:
  struct Found {
    std::string code;
    std::size_t line = 0;
  };

  explicit TextScanner(Input& input) : window_(input) {}
  std::optional<Found> next();

  // The first line that holds part of a replay file, which is not checked there; or 0.
  std::size_t pasted_replay_line() const { return pasted_replay_line_; }

 private:
  TextWindow window_;
  std::size_t offset_ = 0;
  std::size_t line_ = 1;
  std::size_t end_of_code_ = 0;
  std::size_t pasted_replay_line_ = 0;
};

}  // namespace playproof
