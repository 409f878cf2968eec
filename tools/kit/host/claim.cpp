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

}  // namespace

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
  return object.text("key", key.public_key().text())
      .text("signature", to_base64(signature))
      .close();
}

Claim read_claim(std::string_view text) {
  const JsonDocument document(text);
  const Fields fields = document.root().fields({"type", "invitation", "key", "signature"});
  if (fields["type"].text() != "claim") fields["type"].refuse("{place} must be \"claim\"");
  return {fields["invitation"].hex<Digest>(), read_public_key(fields["key"]),
          fields["signature"].base64<Signature>()};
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
