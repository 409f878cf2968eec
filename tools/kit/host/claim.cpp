#include "tools/kit/host/claim.hpp"

#include "common/text.hpp"
#include "libverify/crypto/crypto.hpp"
#include "libverify/json/record_json.hpp"

namespace playproof {
namespace {

Digest claim_digest(const InvitationSecret& secret, const PublicKey& referee,
                    const PublicKey& key) {
  return Hasher("claim").add(secret).add(referee.bytes).add(key.bytes).digest();
}

Digest link_digest(const PublicKey& referee, const PublicKey& link, const PublicKey& key) {
  return Hasher("claim-link").add(referee.bytes).add(link.bytes).add(key.bytes).digest();
}

}  // namespace

SecretKey link_key(const InvitationSecret& secret) {
  return SecretKey::from_seed(Hasher("link-key").add(secret).digest());
}

std::optional<KeyBytes> vouching_link(const Claim& claim, const PublicKey& referee) {
  if (!claim.link) return std::nullopt;
  const auto holds = [&](const PublicKey& signer, const Signature& signature) {
    return check_signature(signer, "claim-link", link_digest(referee, *claim.link, claim.key),
                           signature) == SignatureCheck::kGood;
  };
  return holds(*claim.link, claim.link_signature) && holds(claim.key, claim.key_signature)
             ? std::optional(claim.link->bytes)
             : std::nullopt;
}

InvitationSecret own_link(const SecretKey& key, const PublicKey& referee) {
  return first_bytes<16>(derive_secret(key, "own-link", referee.bytes));
}

Digest invitation_id(const InvitationSecret& secret) {
  return Hasher("invitation").add(secret).digest();
}

std::string invitation_link(const std::string& site, const PublicKey& referee,
                            const InvitationSecret& secret) {
  const std::string key = join(split(join(split(referee.text(), '+'), "%2B"), '/'), "%2F");
  return cat(site, "#referee=", key, "&invite=", to_hex(secret));
}

std::string write_claim(const InvitationSecret& secret, const PublicKey& referee,
                        const SecretKey& key) {
  const Signature signature = sign(key, "claim", claim_digest(secret, referee, key.public_key()));
  JsonObject object;
  object.text("type", "claim").text("invitation", to_hex(invitation_id(secret)));
  object.text("key", key.public_key().text()).text("signature", to_base64(signature));
  const SecretKey link = link_key(secret);
  const Digest both = link_digest(referee, link.public_key(), key.public_key());
  object.text("link", link.public_key().text());
  object.text("link_signature", to_base64(sign(link, "claim-link", both)));
  return object.text("key_signature", to_base64(sign(key, "claim-link", both))).close();
}

Claim read_claim(std::string_view text) {
  const JsonDocument document(text);
  const Fields fields = document.root().fields_among_others(
      {"type", "invitation", "key", "signature", "link", "link_signature", "key_signature"});
  if (fields["type"].text() != "claim") fields["type"].refuse("{place} must be \"claim\"");
  Claim claim{fields["invitation"].hex<Digest>(), read_public_key(fields["key"]),
              fields["signature"].base64<Signature>()};
  if (const auto link = fields.find("link")) {
    claim.link = read_public_key(*link);
    claim.link_signature = fields["link_signature"].base64<Signature>();
    claim.key_signature = fields["key_signature"].base64<Signature>();
  }
  return claim;
}

bool signature_holds(const Claim& claim, const InvitationSecret& secret, const PublicKey& referee) {
  return check_signature(claim.key, "claim", claim_digest(secret, referee, claim.key),
                         claim.signature) == SignatureCheck::kGood;
}

std::string write_claimed(const std::string& name, bool waits) {
  JsonObject object;
  object.text("type", "claimed").text("name", name).json("waits", waits ? "true" : "false");
  return object.close() + '\n';
}

}  // namespace playproof
