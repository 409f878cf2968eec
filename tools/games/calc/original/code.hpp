#pragma once

#include <string_view>
#include <vector>

#include "libverify/record/judgement.hpp"

namespace playproof::original {

inline bool is_consistent(const Judgement& code) {
  return code.reason == reason::kOriginalCode;
}

// The `||` codes in one line of plain text, in order.
std::vector<Judgement> check_codes(std::u32string_view line);

}  // namespace playproof::original
