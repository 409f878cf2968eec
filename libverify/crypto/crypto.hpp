// Every hash and signature, each under its own label. All of it is libsodium's.
#pragma once

#include <sodium.h>

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "playproof/key.hpp"
#include "playproof/record.hpp"

namespace playproof {

using Bytes = std::vector<std::uint8_t>;
using ByteView = std::span<const std::uint8_t>;

inline ByteView bytes_of(std::string_view text) {
  return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

template <std::size_t Size>
std::array<std::uint8_t, Size> first_bytes(ByteView bytes) {
  std::array<std::uint8_t, Size> first{};
  std::ranges::copy(bytes.first(Size), first.begin());
  return first;
}

struct SecretKeyAccess {
  static const std::array<std::uint8_t, 64>& secret(const SecretKey& key) { return key.secret_; }
};

// What opening a locked key takes: minisign's 1 GiB, or the 64 MiB that a phone can spare.
enum class LockCost : std::uint8_t { kMinisigns, kPhones };
// The text of minisign's secret key file. Throws KeyError.
std::string secret_key_file(const SecretKey& key, std::optional<std::string_view> passphrase,
                            LockCost cost = LockCost::kMinisigns);

void start_sodium();

template <typename Array>
Array random_bytes() {
  start_sodium();
  Array bytes;
  randombytes_buf(bytes.data(), bytes.size());
  return bytes;
}

// BLAKE2b-256 of "playproof/1/", the label, a zero byte, and whatever is added.
class Hasher {
 public:
  explicit Hasher(std::string_view label);
  Hasher& add(ByteView bytes);
  // Finalises a copy, so more can be added afterwards.
  Digest digest() const;

 private:
  crypto_generichash_state state_;
};

// The signed message is "playproof/1/", the label, a zero byte, and the digest.
Signature sign(const SecretKey& key, std::string_view label, const Digest& digest);

enum class SignatureCheck : std::uint8_t { kGood, kBad, kWeakKey, kNotCanonical };
SignatureCheck check_signature(const PublicKey& key, std::string_view label, const Digest& digest,
                               const Signature& signature);

// A secret that only the key's holder can compute, and can compute again.
Digest derive_secret(const SecretKey& key, std::string_view label, ByteView salt);

std::string to_hex(ByteView bytes);
std::string to_base64(ByteView bytes);
// These fill `out` exactly, from the one spelling that the functions above write.
bool from_hex(std::string_view text, std::span<std::uint8_t> out);
bool from_base64(std::string_view text, std::span<std::uint8_t> out);

}  // namespace playproof
