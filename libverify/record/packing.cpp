#include "libverify/record/packing.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "libverify/record/limits.hpp"

namespace playproof {
namespace {

// The highest bit of each number, and of each byte, comes first.
class BitWriter {
 public:
  void put(std::uint32_t value, unsigned width) {
    while (width-- > 0) {
      if (used_ % 8 == 0) bytes_.push_back(0);
      bytes_.back() |= static_cast<std::uint8_t>((value >> width & 1) << (7 - used_++ % 8));
    }
  }
  // Elias's gamma code, for a number from 1.
  void put_gamma(std::uint32_t value) {
    const auto width = static_cast<unsigned>(32 - std::countl_zero(value));
    put(0, width - 1);
    put(value, width);
  }
  const Bytes& bytes() const { return bytes_; }

 private:
  Bytes bytes_;
  std::size_t used_ = 0;
};

[[noreturn]] void refuse_packing() {
  throw BadData(reason::kMalformed,
                msg("its bytes are not a record: {problem}", msg("a number is out of range")));
}

class BitReader {
 public:
  explicit BitReader(ByteReader& in) : in_(&in) {}

  std::uint32_t take(unsigned width) {
    std::uint32_t value = 0;
    while (width-- > 0) {
      if (used_ % 8 == 0) byte_ = in_->raw(1)[0];
      value = value << 1 | (byte_ >> (7 - used_++ % 8) & 1);
    }
    return value;
  }
  std::uint32_t take_gamma() {
    unsigned zeros = 0;
    while (take(1) == 0) {
      if (++zeros > 30) refuse_packing();
    }
    return 1U << zeros | take(zeros);
  }

 private:
  ByteReader* in_;
  std::uint32_t byte_ = 0;
  std::size_t used_ = 0;
};

}  // namespace

void pack_moves(ByteWriter& out, std::span<const Move> moves) {
  const std::uint32_t highest = moves.empty() ? 0 : *std::max_element(moves.begin(), moves.end());
  const auto width = static_cast<unsigned>(32 - std::countl_zero(std::max(highest, 1U) - 1));
  BitWriter bits;
  std::uint32_t zeros = 0;
  for (const Move move : moves) {
    if (move == 0) {
      ++zeros;
      continue;
    }
    bits.put_gamma(std::exchange(zeros, 0) + 1);
    bits.put(move - 1U, width);
  }
  if (zeros > 0) bits.put_gamma(zeros + 1);
  out.number(moves.size());
  out.number(width);
  out.raw(bits.bytes());
}

std::vector<Move> unpack_moves(ByteReader& in) {
  const std::size_t count = in.size(INT32_MAX);
  if (count > limits::kTicks)
    throw BadData(reason::kPastLimit, msg("it has more than {limit} moves", limits::kTicks));
  const auto width = static_cast<unsigned>(in.size(16));
  std::vector<Move> moves(count);
  BitReader bits(in);
  for (std::size_t at = 0; at < count; ++at) {
    at += bits.take_gamma() - 1;
    if (at > count) refuse_packing();
    if (at < count) moves[at] = static_cast<Move>(bits.take(width) + 1);
  }
  return moves;
}

}  // namespace playproof
