#pragma once

#include <string>
#include <vector>

#include "tools/original/original.hpp"

namespace playproof::original {

struct CheckedCode {
  Reason reason;
  std::string message;

  bool consistent() const { return reason.word == kConsistentCode.word; }
};

// The `||` codes in one line of plain text, in order.
std::vector<CheckedCode> check_codes(std::u32string_view line);

}  // namespace playproof::original
