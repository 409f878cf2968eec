#pragma once

#include <cstdint>
#include <string>

namespace playproof {

// Whether these are the first bytes of a file whose text cannot be read as it lies.
bool is_packed_document(std::string_view bytes);

// Turns UTF-8, UTF-16, CP949 or Windows-1252 into UTF-8 without a BOM, a chunk at a time.
class Decoder {
 public:
  // Moves `bytes` to `text`, but for a character that the next chunk will complete.
  void decode(std::string& bytes, bool last, std::string& text);

 private:
  enum class Form : std::uint8_t { kUndecided, kEightBit, kUtf16Little, kUtf16Big, kBinary };

  void decide(std::string& bytes);
  std::size_t decode_utf16(std::string_view bytes, bool last, std::string& text) const;

  Form form_ = Form::kUndecided;
};

constexpr char32_t from_surrogates(char32_t high, char32_t low) {
  return 0x10000 + ((high & 0x3FF) << 10 | (low & 0x3FF));
}

// For a command-line argument or a typed line.
std::string to_utf8(std::string bytes);

}  // namespace playproof
