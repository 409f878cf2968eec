// Ed25519 keys, kept in minisign's file format.
//
//   const SecretKey key = SecretKey::generate();
//   key.save("me.key");                                // Also writes me.key.pub.
//   const std::string line = key.public_key().text();  // "RW...", to give to others.
//   assert(PublicKey::parse(line).same_key(key.public_key()));
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

namespace playproof {

using Signature = std::array<std::uint8_t, 64>;

// Its message says what is wrong and never quotes the key.
struct KeyError : std::runtime_error {
  using runtime_error::runtime_error;
};

struct PublicKey {
  std::array<std::uint8_t, 8> id{};  // A label that anyone can change.
  std::array<std::uint8_t, 32> bytes{};

  // Takes the key's one line ("RW..."), or a whole .pub file. Throws KeyError.
  static PublicKey parse(std::string_view text);
  std::string text() const;
  std::string file_text() const;

  // Whether both belong to one secret, whatever their IDs.
  bool same_key(const PublicKey& other) const { return bytes == other.bytes; }
  bool operator==(const PublicKey&) const = default;
};

class SecretKey {
 public:
  static SecretKey generate();
  // The same seed gives the same key, so it must be as secret as the key.
  static SecretKey from_seed(const std::array<std::uint8_t, 32>& seed);

  // These take a secret key file's text, and throw KeyError.
  static bool needs_passphrase(std::string_view file_text);
  static SecretKey parse(std::string_view file_text, std::string_view passphrase = {});

  SecretKey(const SecretKey&) = default;
  SecretKey& operator=(const SecretKey&) = default;
  ~SecretKey();

  // Writes `path` with mode 0600, and `path`.pub. Throws KeyError if either exists.
  void save(const std::string& path, std::optional<std::string_view> passphrase = {}) const;

  const PublicKey& public_key() const { return public_key_; }

 private:
  friend struct SecretKeyAccess;
  SecretKey() = default;

  PublicKey public_key_;
  std::array<std::uint8_t, 64> secret_{};  // The seed, then the public key.
};

}  // namespace playproof
