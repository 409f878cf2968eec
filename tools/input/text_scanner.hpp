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

 private:
  TextWindow window_;
  std::size_t offset_ = 0;
  std::size_t line_ = 1;
  std::size_t end_of_code_ = 0;
};

}  // namespace playproof
