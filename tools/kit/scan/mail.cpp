#include "tools/kit/scan/mail.hpp"

#include <array>

#include "common/text.hpp"

namespace playproof {
namespace {

// Without the spaces, folds, quotes and (comments) that a header may have anywhere.
std::string bare_header(std::string_view text) {
  std::string bare;
  int depth = 0;
  for (const char byte : text) {
    if (byte == '(' || byte == ')') {
      depth += byte == '(' ? 1 : -1;
    } else if (depth == 0 && byte > ' ' && byte != '"') {
      bare += byte;
    }
  }
  return lower_ascii(bare);
}

}  // namespace

MailLine mail_line_at(TextWindow& window, std::size_t line_start) {
  constexpr std::string_view kHeader = "content-transfer-encoding";
  constexpr std::size_t kLongestValue = 256;
  const std::string_view start = window.from(line_start, kHeader.size());
  if (start.starts_with("--") || start.starts_with("From ")) return MailLine::kEndOfBody;
  if (start.empty() || (start[0] | 0x20) != 'c' || lower_ascii(start) != kHeader)
    return MailLine::kOther;
  const std::string value = bare_header(window.from(line_start + kHeader.size(), kLongestValue));
  return value.starts_with(":base64") ? MailLine::kBase64Header : MailLine::kEndOfBody;
}

void MailBase64::add(int character, std::string& bytes) {
  static constexpr auto kValues = [] {
    constexpr std::string_view kDigits =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::array<int, 256> values{};
    values.fill(-1);
    int value = 0;
    for (const char digit : kDigits) values[digit] = value++;
    return values;
  }();
  if (character == '=') bits_ = 0;  // Some programs pad each line, and go on.
  if (kValues[character] < 0) return;
  pending_ = pending_ << 6 | kValues[character];
  bits_ += 6;
  if (bits_ < 8) return;
  bits_ -= 8;
  bytes += static_cast<char>(pending_ >> bits_);
}

}  // namespace playproof
