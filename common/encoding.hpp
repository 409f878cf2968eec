#pragma once

#include <cstdint>
#include <string>

namespace playproof {

// Whether these are the first bytes of a file whose text cannot be read as it lies.
bool is_packed_document(std::string_view bytes);

// Turns UTF-8, UTF-16, CP949 or Windows-1252 into UTF-8 without a BOM. The text does not depend on
// how the bytes were cut into pieces.
class Decoder {
 public:
  // These append to `text` as much as can be decoded so far.
  void feed(std::string_view bytes, std::string& text);
  void finish(std::string& text);

 private:
  enum class Form : std::uint8_t { kUndecided, kEightBit, kUtf16Little, kUtf16Big, kBinary };

  // Moves `bytes` to `text`, but for a character that the next chunk will complete.
  void decode(std::string& bytes, bool last, std::string& text);
  void decide(std::string& bytes);
  std::size_t decode_utf16(std::string_view bytes, bool last, std::string& text) const;

  Form form_ = Form::kUndecided;
  std::string chunk_;
};

constexpr char32_t from_surrogates(char32_t high, char32_t low) {
  return 0x10000 + ((high & 0x3FF) << 10 | (low & 0x3FF));
}

// For a command-line argument or a typed line.
std::string to_utf8(std::string_view bytes);

}  // namespace playproof
