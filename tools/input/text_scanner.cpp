#include "tools/input/text_scanner.hpp"

#include <array>

#include "libverify/record/text.hpp"
#include "tools/input/code_finder.hpp"

namespace playproof {
namespace {

constexpr auto kMayStartCode = [] {
  std::array<bool, 256> table{};
  for (const char byte : kCodeStarts) table[static_cast<unsigned char>(byte)] = true;
  return table;
}();

}  // namespace

std::optional<TextScanner::Found> TextScanner::next() {
  for (int byte = 0; (byte = window_.at(offset_)) != TextWindow::kEnd;) {
    window_.forget_before(offset_);
    const std::size_t here = offset_++;
    if (byte == '\n' || (byte == '\r' && window_.at(offset_) != '\n')) ++line_;
    if (byte == '"' && pasted_replay_line_ == 0 &&
        lower_ascii(window_.from(here, 12)) == "\"playproof\":")
      pasted_replay_line_ = line_;
    if (!kMayStartCode[byte] || here < end_of_code_) continue;
    if (auto found = code_at(window_, here)) {
      end_of_code_ = found->end;
      return Found{std::move(found->text), line_};
    }
  }
  return std::nullopt;
}

}  // namespace playproof
