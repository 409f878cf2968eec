#include "libverify/event/members.hpp"

#include "common/text.hpp"
#include "libverify/json/record_json.hpp"
#include "libverify/record/canonical.hpp"
#include "libverify/record/names.hpp"

namespace playproof {

Digest MemberLine::digest(const Digest& manifest) const {
  ByteWriter out;
  out.raw(manifest);
  out.number(number);
  out.raw(after);
  out.text(name);
  out.raw(key);
  out.number(replaces ? 1U : 0U);
  if (replaces) out.raw(*replaces);
  out.number(static_cast<std::uint64_t>(time));
  return Hasher("member").add(out.bytes()).digest();
}

void sign_member_line(MemberLine& line, const Digest& manifest, const SecretKey& key) {
  line.signature = sign(key, "member-seal", line.digest(manifest));
}

bool signature_holds(const MemberLine& line, const Digest& manifest, const PublicKey& key) {
  return check_signature(key, "member-seal", line.digest(manifest), line.signature) ==
         SignatureCheck::kGood;
}

std::string write_member_line(const MemberLine& line, const Manifest& manifest) {
  JsonObject object;
  object.number("playproof", manifest.version).text("type", "member");
  object.number("number", line.number).text("name", line.name).text("key", to_hex(line.key));
  if (line.replaces) object.text("replaces", to_hex(*line.replaces));
  object.text("after", to_hex(line.after)).text("time", format_time(line.time));
  return object.text("signature", to_base64(line.signature)).close();
}

MemberLine read_member_line(const Json& json, const Manifest& manifest) {
  check_log_version(json, manifest);
  const Fields fields = json.fields(
      {"playproof", "type", "number", "name", "key", "replaces", "after", "time", "signature"});
  const auto replaces = fields.find("replaces");
  MemberLine line{
      static_cast<std::uint64_t>(fields["number"].integer(1, kMaxEntrants + kMaxRetiredKeys)),
      fields["after"].hex<Digest>(),
      nfc(fields["name"].text()),
      fields["key"].hex<KeyBytes>(),
      replaces ? std::optional(replaces->hex<KeyBytes>()) : std::nullopt,
      read_time(fields["time"]),
      fields["signature"].base64<Signature>()};
  check_name(line.name, msg("a member's name"));
  return line;
}

Members::Members(const Manifest& manifest) : retired_(manifest.season->retired) {
  for (const Entrant& member : manifest.entrants) append(member);
}

void Members::append(Entrant member) {
  by_name_[member.name] = by_key_[*member.key] = list_.size();
  list_.push_back(std::move(member));
}

const Entrant* Members::named(const std::string& name) const {
  const auto found = by_name_.find(name);
  return found == by_name_.end() ? nullptr : &list_[found->second];
}

const Entrant* Members::holder_of(const KeyBytes& key) const {
  const auto found = by_key_.find(key);
  return found == by_key_.end() ? nullptr : &list_[found->second];
}

std::optional<KeyBytes> Members::key_of(const std::string& name) const {
  const Entrant* member = named(name);
  return member == nullptr ? std::nullopt : member->key;
}

std::optional<Judgement> Members::objection(const std::string& name, const KeyBytes& key) const {
  if (retired_.contains(key))
    return Judgement{reason::kRetiredKey, msg("that key is retired, and is never taken again")};
  if (const Entrant* holder = holder_of(key))
    return Judgement{reason::kWrongMember,
                     msg("that key belongs to {name} already", in_quotes(holder->name))};
  if (named(name) == nullptr && list_.size() >= kMaxEntrants)
    return Judgement{reason::kPastLimit, msg("a season has at most {limit} members", kMaxEntrants)};
  if (named(name) != nullptr && retired_.size() >= kMaxRetiredKeys)
    return Judgement{reason::kPastLimit,
                     msg("a season has at most {limit} retired keys", kMaxRetiredKeys)};
  return std::nullopt;
}

void Members::admit(const std::string& name, const KeyBytes& key) {
  const auto found = by_name_.find(name);
  if (found == by_name_.end()) {
    append({name, {}, key});
    return;
  }
  Entrant& member = list_[found->second];
  retired_.insert(*member.key);
  by_key_.erase(*member.key);
  by_key_[key] = found->second;
  member.key = key;
  member.key_replaced = true;
}

}  // namespace playproof
