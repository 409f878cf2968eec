#pragma once

#include "tools/input/text_window.hpp"
#include "tools/original/code.hpp"

namespace playproof::original {

// How far before a bar the finder looks.
constexpr std::size_t kLookBack = 512;

struct FoundCodes {
  std::vector<CheckedCode> codes;
  std::size_t end = 0;  // No bar before this needs another look.
};

// The codes around the bar at `bar`, and no earlier than `earliest`.
FoundCodes codes_at(TextWindow& window, std::size_t earliest, std::size_t bar);

}  // namespace playproof::original
