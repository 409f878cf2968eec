// Puts a code together again after its travels. It may be generous about what to skip: the
// code's own checksum decides whether the result is right.
#pragma once

#include <optional>
#include <string>

#include "playproof/game.hpp"
#include "tools/kit/scan/text_window.hpp"

namespace playproof {

struct FoundCode {
  std::string text;  // Clean, for verify_code(); still cut off or garbled if it came so.
  std::size_t end = 0;
};

// The first bytes of every spelling of "P".
constexpr std::string_view kCodeStarts = "Pp\xEF&=%\\";

std::optional<FoundCode> code_at(TextWindow& window, std::size_t offset, const Registry& games);

}  // namespace playproof
