#pragma once

#include <optional>

#include "tools/kit/scan/text_window.hpp"

namespace playproof {

// Reads text as its author saw it, through the layers that mail, JSON and HTML put on it. It
// need not know which layers are there, because no code holds a character that begins an escape.
// Only RTF, whose backslashes differ from JSON's, must announce itself. It is a position, and cheap
// to copy.
class Unescaper {
 public:
  static constexpr char32_t kEnd = 0xFFFFFFFF;

  Unescaper(TextWindow& window, std::size_t offset) : window_(&window), offset_(offset) {}

  // Full-width forms come as ASCII, every dash as '-', every space and line break as ' ', and
  // an invisible character as 0.
  char32_t next();
  // With the layers undone, and otherwise as it was typed.
  char32_t next_exact();
  std::size_t offset() const { return offset_; }
  TextWindow& window() const { return *window_; }
  // Returns whether it was given a place.
  bool skip_to(std::optional<std::size_t> offset) {
    offset_ = offset.value_or(offset_);
    return offset.has_value();
  }

 private:
  int next_byte();       // Undoes quoted-printable and percent escapes.
  char32_t next_utf8();  // Over next_byte().
  char32_t rest_of_legacy(int lead);
  char32_t rest_of_rtf_control();
  char32_t next_unslashed();  // Undoes JSON's backslashes.
  std::optional<char32_t> four_hex_digits();
  std::optional<char32_t> rest_of_entity();

  TextWindow* window_;
  std::size_t offset_;
};

}  // namespace playproof
