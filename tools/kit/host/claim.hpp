// How a member's page turns an invitation into a key. docs/protocol.md gives the messages.
#pragma once

#include <string>

#include "libverify/event/manifest.hpp"

namespace playproof {

using InvitationSecret = std::array<std::uint8_t, 16>;

// The secret itself never travels, so nobody on the network can claim with it for another key.
struct Claim {
  Digest invitation{};
  PublicKey key;
  Signature signature{};
  // The link's own key, and each key's word for the other. These need no secret to check.
  std::optional<PublicKey> link;
  Signature link_signature{};
  Signature key_signature{};
};

Digest invitation_id(const InvitationSecret& secret);
// The same link gives the same key on any device.
SecretKey link_key(const InvitationSecret& secret);
// The link that a terminal makes for an open season, from the key that it has anyway.
InvitationSecret own_link(const SecretKey& key, const PublicKey& referee);
// `site` ends in a slash.
std::string invitation_link(const std::string& site, const PublicKey& referee,
                            const InvitationSecret& secret);

std::string write_claim(const InvitationSecret& secret, const PublicKey& referee,
                        const SecretKey& key);
// Throws BadData.
Claim read_claim(std::string_view text);
bool signature_holds(const Claim& claim, const InvitationSecret& secret, const PublicKey& referee);
// The link's key, if both keys have signed the claim. With one, a member could pin their games on
// a stranger's key.
std::optional<KeyBytes> vouching_link(const Claim& claim, const PublicKey& referee);
// `waits` says that no event is open, so the member line will open the next log.
std::string write_claimed(const std::string& name, bool waits);

}  // namespace playproof
