#include "tools/kit/host/desk_link.hpp"

#include "common/text.hpp"
#include "libverify/crypto/crypto.hpp"
#include "libverify/json/record_json.hpp"
#include "libverify/record/judgement.hpp"

namespace playproof {
namespace {

using BoxNonce = std::array<std::uint8_t, crypto_secretbox_NONCEBYTES>;
constexpr std::size_t kBoxOverhead = sizeof(BoxNonce) + crypto_secretbox_MACBYTES;

}  // namespace

std::optional<DeskLink> DeskLink::stored(Disk& disk, const PublicKey& referee) {
  InvitationSecret secret{};
  if (!from_hex(disk.fact(kSecretFact).value_or(""), secret)) return std::nullopt;
  return DeskLink(secret, referee);
}

DeskLink DeskLink::make(Disk& disk, const PublicKey& referee) {
  const DeskLink link(random_bytes<InvitationSecret>(), referee);
  disk.put(kSecretFact, to_hex(link.secret_));
  return link;
}

std::string DeskLink::address(const std::string& site) const {
  return cat(site, "#desk=", to_hex(secret_));
}

SecretKey DeskLink::key() const {
  return SecretKey::from_seed(Hasher("desk-key").add(secret_).digest());
}

Digest DeskLink::digest_of(std::string_view request) const {
  return Hasher("desk").add(referee_.bytes).add(bytes_of(request)).digest();
}

std::string DeskLink::sign_request(const std::string& request) const {
  JsonObject body;
  body.text("request", request);
  return body.text("signature", to_base64(sign(key(), "desk", digest_of(request)))).close();
}

std::optional<std::string> DeskLink::open_request(std::string_view body) const {
  try {
    const JsonDocument document(body);
    const Fields fields = document.root().fields_among_others({"request", "signature"});
    const std::string_view request = fields["request"].text();
    if (check_signature(key().public_key(), "desk", digest_of(request),
                        fields["signature"].base64<Signature>()) == SignatureCheck::kGood)
      return std::string(request);
    return std::nullopt;
  } catch (const BadData&) {
    return std::nullopt;
  }
}

std::string DeskLink::seal_answer(std::string_view answer) const {
  const auto nonce = random_bytes<BoxNonce>();
  Bytes box(answer.size() + crypto_secretbox_MACBYTES);
  crypto_secretbox_easy(box.data(), bytes_of(answer).data(), answer.size(), nonce.data(),
                        Hasher("desk-box").add(secret_).digest().data());
  return to_hex(nonce) + to_hex(box);
}

std::optional<std::string> DeskLink::open_answer(std::string_view sealed) const {
  Bytes bytes(sealed.size() / 2);
  if (bytes.size() < kBoxOverhead || !from_hex(sealed, bytes)) return std::nullopt;
  Bytes answer(bytes.size() - kBoxOverhead);
  const ByteView box = ByteView(bytes).subspan(sizeof(BoxNonce));
  if (crypto_secretbox_open_easy(answer.data(), box.data(), box.size(), bytes.data(),
                                 Hasher("desk-box").add(secret_).digest().data()) != 0)
    return std::nullopt;
  return std::string(answer.begin(), answer.end());
}

}  // namespace playproof
