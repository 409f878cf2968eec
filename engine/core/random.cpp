#include <sodium.h>

#include "playproof/game.hpp"

namespace playproof {

Random::Random(const Seed& seed, Purpose purpose, std::uint32_t index) : seed_(seed) {
  for (std::size_t byte = 0; byte < 4; ++byte) {
    nonce_[byte] = static_cast<std::uint8_t>(static_cast<std::uint32_t>(purpose) >> (8 * byte));
    nonce_[4 + byte] = static_cast<std::uint8_t>(index >> (8 * byte));
  }
}

// Most streams but a shuffle's need only their first block.
void Random::refill() {
  constexpr std::size_t kBlockSize = 64;
  static constexpr decltype(buffer_) kZeros{};
  const bool is_shuffle = nonce_[0] == static_cast<std::uint8_t>(Purpose::kShuffle);
  const std::size_t size = next_block_ == 0 && !is_shuffle ? kBlockSize : buffer_.size();
  used_ = buffer_.size() - size;
  crypto_stream_chacha20_xor_ic(&buffer_[used_], kZeros.data(), size, nonce_.data(), next_block_,
                                seed_.data());
  next_block_ += size / kBlockSize;
}

inline std::uint32_t Random::next_word() {
  if (used_ == buffer_.size()) [[unlikely]]
    refill();
  const std::uint8_t* bytes = buffer_.data() + used_;
  used_ += 4;
  return std::uint32_t{bytes[0]} | std::uint32_t{bytes[1]} << 8 | std::uint32_t{bytes[2]} << 16 |
         std::uint32_t{bytes[3]} << 24;
}

std::uint32_t Random::word() {
  return next_word();
}

// Lemire's method: every result comes from exactly floor(2^32 / bound) words.
std::size_t Random::below(std::size_t bound) {
  if (bound == 0 || bound > UINT32_MAX) throw std::invalid_argument("bound must be 1 to 2^32 - 1");
  for (;;) {
    const std::uint64_t product = std::uint64_t{next_word()} * bound;
    const std::uint64_t low = product & UINT32_MAX;
    if (low >= bound || low >= (std::uint64_t{1} << 32) % bound) return product >> 32;
  }
}

Bot random_bot() {
  return {"random-1", [](const View& view, Random& random) {
            MoveList moves;
            view.legal_moves(moves);
            return moves.begin()[random.below(moves.size())];
          }};
}

}  // namespace playproof
