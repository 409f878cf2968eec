#include "libverify/crypto/crypto.hpp"

#include <numeric>

namespace playproof {

namespace {

constexpr std::string_view kDomain = "playproof/1/";

constexpr std::array<std::uint8_t, 1> kZero{};

class Labelled {
 public:
  Labelled(std::string_view label, ByteView tail) {
    for (const ByteView part : {bytes_of(kDomain), bytes_of(label), ByteView(kZero), tail}) {
      if (size_ + part.size() > bytes_.size()) throw std::logic_error("the label is too long");
      std::ranges::copy(part, bytes_.begin() + size_);
      size_ += part.size();
    }
  }
  const std::uint8_t* data() const { return bytes_.data(); }
  std::size_t size() const { return size_; }

 private:
  std::array<std::uint8_t, 80> bytes_{};
  std::size_t size_ = 0;
};

bool scalar_is_reduced(ByteView scalar) {
  std::array<std::uint8_t, crypto_core_ed25519_NONREDUCEDSCALARBYTES> wide{};
  std::array<std::uint8_t, crypto_core_ed25519_SCALARBYTES> reduced{};
  std::ranges::copy(scalar, wide.begin());
  crypto_core_ed25519_scalar_reduce(reduced.data(), wide.data());
  return std::ranges::equal(reduced, scalar);
}

// For public data only: libsodium's decoders take constant time, which an audit cannot afford.
template <int Bits>
bool decode_digits(std::string_view text, std::span<std::uint8_t> out,
                   const std::array<std::int8_t, 256>& values) {
  if (text.size() != (out.size() * 8 + Bits - 1) / Bits) return false;
  constexpr std::size_t kDigits = std::lcm(Bits, 8) / Bits;
  constexpr std::size_t kBytes = std::lcm(Bits, 8) / 8;
  std::uint32_t any_bad = 0;
  // Returns the bits that are left over, which only a last, short group has.
  const auto decode_group = [&](std::size_t group, std::size_t digits, std::size_t bytes) {
    std::uint32_t bits = 0;
    for (std::size_t digit = 0; digit < digits; ++digit) {
      const std::uint32_t value = static_cast<std::uint8_t>(
          values[static_cast<std::uint8_t>(text[group * kDigits + digit])]);
      any_bad |= value;
      bits = bits << Bits | value;
    }
    for (std::size_t byte = 0; byte < bytes; ++byte)
      out[group * kBytes + byte] =
          static_cast<std::uint8_t>(bits >> (digits * Bits - 8 * (byte + 1)));
    return bits & ((1U << (digits * Bits - 8 * bytes)) - 1);
  };
  const std::size_t groups = out.size() / kBytes;
  for (std::size_t group = 0; group < groups; ++group) decode_group(group, kDigits, kBytes);
  return decode_group(groups, text.size() % kDigits, out.size() % kBytes) == 0 && any_bad < 128;
}

constexpr std::array<std::int8_t, 256> digit_values(std::string_view alphabet) {
  std::array<std::int8_t, 256> values{};
  values.fill(-1);
  for (std::size_t value = 0; value < alphabet.size(); ++value) {
    values[static_cast<std::uint8_t>(alphabet[value])] = static_cast<std::int8_t>(value);
  }
  return values;
}

}  // namespace

void start_sodium() {
  static const bool started = sodium_init() >= 0;
  if (!started) throw std::runtime_error("libsodium could not start");
}

Hasher::Hasher(std::string_view label) {
  start_sodium();
  crypto_generichash_init(&state_, nullptr, 0, sizeof(Digest));
  const Labelled prefix(label, {});
  add({prefix.data(), prefix.size()});
}

Hasher& Hasher::add(ByteView bytes) {
  crypto_generichash_update(&state_, bytes.data(), bytes.size());
  return *this;
}

Digest Hasher::digest() const {
  crypto_generichash_state copy = state_;
  Digest digest;
  crypto_generichash_final(&copy, digest.data(), digest.size());
  return digest;
}

Signature sign(const SecretKey& key, std::string_view label, const Digest& digest) {
  const Labelled message(label, digest);
  Signature signature;
  crypto_sign_detached(signature.data(), nullptr, message.data(), message.size(),
                       SecretKeyAccess::secret(key).data());
  return signature;
}

SignatureCheck check_signature(const PublicKey& key, std::string_view label, const Digest& digest,
                               const Signature& signature) {
  const Labelled message(label, digest);
  if (crypto_sign_verify_detached(signature.data(), message.data(), message.size(),
                                  key.bytes.data()) == 0) {
    return SignatureCheck::kGood;
  }
  // libsodium has refused it already; the rest only finds out why.
  std::array<std::uint8_t, 32> multiple = key.bytes;
  bool on_curve = true;
  for (int doubling = 0; doubling < 3 && on_curve; ++doubling) {
    const auto point = multiple;
    on_curve = crypto_core_ed25519_add(multiple.data(), point.data(), point.data()) == 0;
  }
  constexpr std::array<std::uint8_t, 32> kIdentity{1};
  if (on_curve && multiple == kIdentity) return SignatureCheck::kWeakKey;
  if (!scalar_is_reduced(ByteView(signature).last(32))) return SignatureCheck::kNotCanonical;
  return SignatureCheck::kBad;
}

Digest derive_secret(const SecretKey& key, std::string_view label, ByteView salt) {
  return Hasher(label).add(ByteView(SecretKeyAccess::secret(key)).first(32)).add(salt).digest();
}

std::string to_hex(ByteView bytes) {
  std::string text(bytes.size() * 2 + 1, '\0');
  sodium_bin2hex(text.data(), text.size(), bytes.data(), bytes.size());
  text.pop_back();
  return text;
}

std::string to_base64(ByteView bytes) {
  std::string text(sodium_base64_encoded_len(bytes.size(), sodium_base64_VARIANT_ORIGINAL), '\0');
  sodium_bin2base64(text.data(), text.size(), bytes.data(), bytes.size(),
                    sodium_base64_VARIANT_ORIGINAL);
  text.pop_back();
  return text;
}

bool from_hex(std::string_view text, std::span<std::uint8_t> out) {
  static constexpr auto kValues = digit_values("0123456789abcdef");
  return decode_digits<4>(text, out, kValues);
}

bool from_base64(std::string_view text, std::span<std::uint8_t> out) {
  static constexpr auto kValues =
      digit_values("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/");
  const std::string_view padding = std::string_view("==").substr(0, (3 - out.size() % 3) % 3);
  if (!text.ends_with(padding)) return false;
  text.remove_suffix(padding.size());
  return decode_digits<6>(text, out, kValues);
}

}  // namespace playproof
