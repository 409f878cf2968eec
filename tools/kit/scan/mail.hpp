// What the scanner must know of mail, whose programs send Korean text and attachments as base64.
#pragma once

#include <cstdint>
#include <string>

#include "tools/kit/scan/text_window.hpp"

namespace playproof {

enum class MailLine : std::uint8_t {
  kOther,
  kBase64Header,
  kEndOfBody,  // A boundary, the next mail of a mailbox, or the header of another encoding.
};

MailLine mail_line_at(TextWindow& window, std::size_t line_start);

// Base64 as RFC 2045 has it: any character outside the alphabet is ignored.
class MailBase64 {
 public:
  void add(int character, std::string& bytes);

 private:
  std::uint32_t pending_ = 0;
  int bits_ = 0;
};

}  // namespace playproof
