// The signed lines that change something while an event runs: a member's key, and from version 3
// on a name, a membership, the closing time or the title; and the line that voids a game.
#pragma once

#include "libverify/event/manifest.hpp"
#include "libverify/json/json_writer.hpp"
#include "libverify/record/judgement.hpp"

namespace playproof {

struct Change {
  enum class Kind : std::uint8_t { kKey, kRename, kRemove, kDisqualify, kCloses, kTitle };
  static constexpr std::size_t kLongestReason = 200;

  Kind kind = Kind::kKey;
  std::string name;  // The member's.
  KeyBytes key{};
  std::optional<KeyBytes> replaces;
  std::string text;  // The new name or title, or the reason for a removal.
  std::int64_t closes = 0;

  bool is_of_member() const { return kind < Kind::kCloses; }
  void write(JsonObject& object) const;
  // From an object that may also hold a MemberLine's keys. Throws BadData.
  static Change read(const Json& json);
};

// A line of the type `member`, or for any other change `amendment`.
struct MemberLine {
  std::uint64_t number = 0;  // From 1 in each log, so that one that was removed is missed.
  Digest after{};            // Of the line before, so that it cannot be moved.
  Change change;
  std::int64_t time = 0;
  Signature signature{};

  Digest digest(const Digest& manifest) const;
};

void sign_member_line(MemberLine& line, const Digest& manifest, const SecretKey& key);
bool signature_holds(const MemberLine& line, const Digest& manifest, const PublicKey& key);
std::string write_member_line(const MemberLine& line, const Manifest& manifest);
// Throws BadData.
MemberLine read_member_line(const Json& json, const Manifest& manifest);

// Voids a game whose secret is lost, which no record can.
struct VoidLine {
  static constexpr std::string_view kCause = "secret-lost";

  std::uint64_t slot = 0;
  std::int64_t time = 0;
  Signature signature{};

  Digest digest(const Digest& manifest) const;
};

void sign_void_line(VoidLine& line, const Digest& manifest, const SecretKey& key);
bool signature_holds(const VoidLine& line, const Digest& manifest, const PublicKey& key);
std::string write_void_line(const VoidLine& line, const Manifest& manifest);
// Throws BadData.
VoidLine read_void_line(const Json& json, const Manifest& manifest);

}  // namespace playproof
