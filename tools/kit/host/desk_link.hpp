// The moderator's link, and the messages that it signs and opens. docs/protocol.md gives them.
#pragma once

#include "tools/kit/host/claim.hpp"
#include "tools/kit/host/disk.hpp"

namespace playproof {

class DeskLink {
 public:
  // No backup has either, so a restore brings back neither an old link nor an old request.
  static constexpr const char* kSecretFact = "secret/desk";
  static constexpr const char* kNumberFact = "secret/desk-number";

  DeskLink(const InvitationSecret& secret, const PublicKey& referee)
      : secret_(secret), referee_(referee) {}
  static std::optional<DeskLink> stored(Disk& disk, const PublicKey& referee);
  // In place of any earlier one.
  static DeskLink make(Disk& disk, const PublicKey& referee);

  const InvitationSecret& secret() const { return secret_; }
  std::string address(const std::string& site) const;

  std::string sign_request(const std::string& request) const;
  // The request in that body, if this link signed it.
  std::optional<std::string> open_request(std::string_view body) const;
  // An answer may hold members' links, so only this link can read it.
  std::string seal_answer(std::string_view answer) const;
  std::optional<std::string> open_answer(std::string_view sealed) const;

 private:
  SecretKey key() const;
  Digest digest_of(std::string_view request) const;

  InvitationSecret secret_;
  PublicKey referee_;
};

}  // namespace playproof
