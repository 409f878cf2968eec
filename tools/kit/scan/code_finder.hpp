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
  bool is_whole = false;     // Whether its checksum holds.
  std::string excerpt = {};  // All of it up to where its text visibly stops, if it does.
};

// The first bytes of every spelling of "P".
constexpr std::string_view kCodeStarts = "Pp\xEF\xA3&=%\\";

std::optional<FoundCode> code_at(TextWindow& window, std::size_t offset, const Registry& games);
// A payload whose prefix was lost in some wrapping. Unless it is whole, it only resembled one.
std::optional<FoundCode> bare_payload_at(TextWindow& window, std::size_t offset,
                                         const Registry& games);
// Whether a replay's `playproof": 1` begins here, in any wrapping.
bool replay_at(TextWindow& window, std::size_t offset);

}  // namespace playproof
