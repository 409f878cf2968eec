// The primitives of the canonical encoding.
#pragma once

#include <string>
#include <string_view>

#include "libverify/crypto/crypto.hpp"
#include "libverify/record/judgement.hpp"

namespace playproof {

__extension__ using Unsigned128 = unsigned __int128;

class ByteWriter {
 public:
  ByteWriter() { bytes_.reserve(512); }

  template <typename Unsigned>
  void number(Unsigned value) {
    for (; value >= 0x80; value >>= 7) bytes_.push_back(static_cast<std::uint8_t>(value | 0x80));
    bytes_.push_back(static_cast<std::uint8_t>(value));
  }
  // Each plus one, so that a zero can end them.
  void numbers_from_one(std::span<const std::uint16_t> values);
  void signed_number(Score value) {
    number(static_cast<Unsigned128>(value) << 1 ^ static_cast<Unsigned128>(value >> 127));
  }
  void raw(ByteView bytes) { bytes_.insert(bytes_.end(), bytes.begin(), bytes.end()); }
  void text(std::string_view text) {
    number(text.size());
    raw(bytes_of(text));
  }
  void options(const Options& options);

  const Bytes& bytes() const { return bytes_; }
  Bytes take() { return std::move(bytes_); }

 private:
  Bytes bytes_;
};

// Throws BadData. It lets a second spelling through; callers encode again and compare.
class ByteReader {
 public:
  explicit ByteReader(ByteView bytes) : rest_(bytes) {}

  std::uint64_t number(std::uint64_t most);
  std::size_t size(std::size_t most) { return static_cast<std::size_t>(number(most)); }
  Score signed_number();
  ByteView raw(std::size_t size);
  template <typename Array>
  Array array() {
    return first_bytes<sizeof(Array)>(raw(sizeof(Array)));
  }
  std::string text();
  Options options();
  bool at_end() const { return rest_.empty(); }
  // The length of a list, which cannot pass the bytes that are left.
  std::size_t count() { return size(rest_.size()); }

 private:
  Unsigned128 wide_number();

  ByteView rest_;
};

}  // namespace playproof
