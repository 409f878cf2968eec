#pragma once

#include "libverify/crypto/crypto.hpp"
#include "tests/benchmark/process.hpp"

namespace playproof::bench {

// Of many messages: the check branches on the signature, and one alone would be learnt by the CPU.
class Floor {
 public:
  Floor() {
    start_sodium();
    std::array<std::uint8_t, 64> secret{};
    crypto_sign_keypair(key_.data(), secret.data());
    for (auto& [message, signature] : signed_) {
      message = random_bytes<Digest>();
      crypto_sign_detached(signature.data(), nullptr, message.data(), message.size(),
                           secret.data());
    }
  }

  void check(std::size_t number) const {
    const auto& [message, signature] = signed_[number % signed_.size()];
    if (crypto_sign_verify_detached(signature.data(), message.data(), message.size(),
                                    key_.data()) != 0)
      std::abort();
  }

  double seconds() const {
    constexpr std::size_t kChecks = 20'000;
    const auto start = Clock::now();
    for (std::size_t number = 0; number < kChecks; ++number) check(number);
    return seconds_since(start) / kChecks;
  }

 private:
  std::array<std::uint8_t, 32> key_{};
  std::vector<std::pair<Digest, Signature>> signed_{1024};
};

}  // namespace playproof::bench
