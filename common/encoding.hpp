#pragma once

#include <cstdint>
#include <memory>
#include <string>

namespace playproof {

// Whether these are the first bytes of a file whose text cannot be read as it lies.
bool is_packed_document(std::string_view bytes);
bool is_utf8(std::string_view bytes);
// Throws Mistake unless iconv knows this name.
void check_encoding(const std::string& name);

// Turns bytes into UTF-8 without a BOM. A BOM says what they are in; failing that, the encoding
// that was named; failing that, they are passed on as they are. The text does not depend on how the
// bytes were cut into pieces.
class Decoder {
 public:
  // A wrong encoding can swallow a letter, so codes are sought in bytes that were left alone.
  enum class EightBit : std::uint8_t { kConvert, kLeave };

  Decoder() = default;
  explicit Decoder(std::string encoding, EightBit eight_bit = EightBit::kConvert)
      : named_(std::move(encoding)), eight_bit_(eight_bit) {}

  // These append to `text` as much as can be decoded so far.
  void feed(std::string_view bytes, std::string& text);
  void finish(std::string& text);

 private:
  // Moves `bytes` to `text`, but for a character that the next chunk will complete.
  void decode(std::string& bytes, bool last, std::string& text);
  void choose_converter(std::string_view start);

  std::string named_;
  EightBit eight_bit_ = EightBit::kConvert;
  std::shared_ptr<void> converter_;
  std::size_t unit_ = 1;  // The bytes that an ASCII letter takes.
  bool at_start_ = true;
  std::string chunk_;
};

constexpr char32_t from_surrogates(char32_t high, char32_t low) {
  return 0x10000 + ((high & 0x3FF) << 10 | (low & 0x3FF));
}

// All at once.
std::string to_utf8(std::string_view bytes, const std::string& encoding = {});

}  // namespace playproof
