// A season's members, and the signed line that adds one or replaces a key.
#pragma once

#include <map>

#include "libverify/event/manifest.hpp"
#include "libverify/record/judgement.hpp"

namespace playproof {

struct MemberLine {
  std::uint64_t number = 0;  // From 1 in each log, so that one that was removed is missed.
  Digest after{};            // Of the line before, so that it cannot be moved.
  std::string name;
  KeyBytes key{};
  std::optional<KeyBytes> replaces;
  std::int64_t time = 0;
  Signature signature{};

  Digest digest(const Digest& manifest) const;
};

void sign_member_line(MemberLine& line, const Digest& manifest, const SecretKey& key);
bool signature_holds(const MemberLine& line, const Digest& manifest, const PublicKey& key);
std::string write_member_line(const MemberLine& line, const Manifest& manifest);
// Throws BadData.
MemberLine read_member_line(const Json& json, const Manifest& manifest);

class Members {
 public:
  Members() = default;
  // As the event opens.
  explicit Members(const Manifest& manifest);

  // In the order in which they joined.
  const std::vector<Entrant>& list() const { return list_; }
  const std::set<KeyBytes>& retired() const { return retired_; }
  const Entrant* named(const std::string& name) const;
  // Nothing for a retired key.
  const Entrant* holder_of(const KeyBytes& key) const;
  bool has_had(const KeyBytes& key) const {
    return by_key_.contains(key) || retired_.contains(key);
  }
  std::optional<KeyBytes> key_of(const std::string& name) const;

  // Why `name` cannot be given this key, if not.
  std::optional<Judgement> objection(const std::string& name, const KeyBytes& key) const;
  // Adds the member, or retires the key that they had. There must be no objection.
  void admit(const std::string& name, const KeyBytes& key);

  bool operator==(const Members&) const = default;

 private:
  void append(Entrant member);

  std::vector<Entrant> list_;
  std::set<KeyBytes> retired_;
  std::map<std::string, std::size_t> by_name_;
  std::map<KeyBytes, std::size_t> by_key_;
};

}  // namespace playproof
