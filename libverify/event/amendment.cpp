#include "libverify/event/amendment.hpp"

#include "common/text.hpp"
#include "libverify/json/record_json.hpp"
#include "libverify/record/canonical.hpp"
#include "libverify/record/names.hpp"

namespace playproof {
namespace {

constexpr std::array<std::string_view, 6> kChangeNames{"",           "rename", "remove",
                                                       "disqualify", "closes", "title"};
constexpr std::int64_t kMostMemberLines = 100'000;

std::string_view change_name(Change::Kind kind) {
  return kChangeNames.at(static_cast<std::size_t>(kind));
}

std::string name_in(const Json& json, const Message& subject,
                    std::size_t longest = kMaxNameLength) {
  std::string name = nfc(json.text());
  if (auto problem = name_problem(name, subject, longest))
    throw BadData(problem->reason, problem->message);
  return name;
}

}  // namespace

void Change::write(JsonObject& object) const {
  if (kind != Kind::kKey) object.text("change", change_name(kind));
  if (is_of_member()) object.text("name", name);
  if (kind == Kind::kKey) object.text("key", to_hex(key));
  if (replaces) object.text("replaces", to_hex(*replaces));
  if (kind == Kind::kCloses) object.text("to", format_time(closes));
  if (!text.empty())
    object.text(kind == Kind::kRename || kind == Kind::kTitle ? "to" : "reason", text);
}

Change Change::read(const Json& json) {
  const auto fields_with = [&](auto... own) {
    return json.fields({"playproof", "type", "number", own..., "after", "time", "signature"});
  };
  const Message member = msg("a member's name");
  const auto word = json.peek("change");
  if (!word) {
    const Fields fields = fields_with("name", "key", "replaces");
    const auto replaces = fields.find("replaces");
    return {Kind::kKey, name_in(fields["name"], member), fields["key"].hex<KeyBytes>(),
            replaces ? std::optional(replaces->hex<KeyBytes>()) : std::nullopt};
  }
  const auto* const found = std::find(kChangeNames.begin() + 1, kChangeNames.end(), word->text());
  if (found == kChangeNames.end())
    throw BadData(reason::kNewerFormat,
                  msg("this release has no amendment {change}", in_quotes(word->text())));
  Change change{static_cast<Kind>(found - kChangeNames.begin())};
  if (change.kind == Kind::kCloses) {
    change.closes = read_time(fields_with("change", "to")["to"]);
  } else if (change.kind == Kind::kTitle) {
    change.text = name_in(fields_with("change", "to")["to"], msg("the event's name"));
  } else if (change.kind == Kind::kRename) {
    const Fields fields = fields_with("change", "name", "to");
    change.name = name_in(fields["name"], member);
    change.text = name_in(fields["to"], member);
  } else {
    const Fields fields = fields_with("change", "name", "reason");
    change.name = name_in(fields["name"], member);
    if (const auto why = fields.find("reason"))
      change.text = name_in(*why, msg("the reason"), kLongestReason);
  }
  return change;
}

Digest MemberLine::digest(const Digest& manifest) const {
  const bool gives_key = change.kind == Change::Kind::kKey;
  ByteWriter out;
  out.raw(manifest);
  out.number(number);
  out.raw(after);
  out.text(change.name);
  if (gives_key) {
    out.raw(change.key);
    out.number(change.replaces ? 1U : 0U);
    if (change.replaces) out.raw(*change.replaces);
  } else {
    out.text(change_name(change.kind));
    out.text(change.text);
    out.number(static_cast<std::uint64_t>(change.closes));
  }
  out.number(static_cast<std::uint64_t>(time));
  return Hasher(gives_key ? "member" : "amendment").add(out.bytes()).digest();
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
  object.number("playproof", manifest.version);
  object.text("type", line.change.kind == Change::Kind::kKey ? "member" : "amendment")
      .number("number", line.number);
  line.change.write(object);
  object.text("after", to_hex(line.after)).text("time", format_time(line.time));
  return object.text("signature", to_base64(line.signature)).close();
}

MemberLine read_member_line(const Json& json, const Manifest& manifest) {
  check_log_version(json, manifest);
  const Fields fields = json.fields_among_others({"type", "number", "after", "time", "signature"});
  MemberLine line{static_cast<std::uint64_t>(fields["number"].integer(1, kMostMemberLines)),
                  fields["after"].hex<Digest>(), Change::read(json), read_time(fields["time"]),
                  fields["signature"].base64<Signature>()};
  const bool gives_key = line.change.kind == Change::Kind::kKey;
  if (gives_key != (fields["type"].text() == "member") || (!gives_key && manifest.version < 3))
    json.refuse("{place} does not belong in a log of format {version}", manifest.version);
  return line;
}

Digest VoidLine::digest(const Digest& manifest) const {
  ByteWriter out;
  out.raw(manifest);
  out.number(slot);
  out.number(static_cast<std::uint64_t>(time));
  return Hasher("void").add(out.bytes()).digest();
}

void sign_void_line(VoidLine& line, const Digest& manifest, const SecretKey& key) {
  line.signature = sign(key, "void-seal", line.digest(manifest));
}

bool signature_holds(const VoidLine& line, const Digest& manifest, const PublicKey& key) {
  return check_signature(key, "void-seal", line.digest(manifest), line.signature) ==
         SignatureCheck::kGood;
}

std::string write_void_line(const VoidLine& line, const Manifest& manifest) {
  JsonObject object;
  object.number("playproof", manifest.version).text("type", "void").number("slot", line.slot);
  return object.text("time", format_time(line.time))
      .text("signature", to_base64(line.signature))
      .close();
}

VoidLine read_void_line(const Json& json, const Manifest& manifest) {
  check_log_version(json, manifest);
  const Fields fields = json.fields({"playproof", "type", "slot", "time", "signature"});
  return {static_cast<std::uint64_t>(fields["slot"].integer(1, kMaxSlot)),
          read_time(fields["time"]), fields["signature"].base64<Signature>()};
}

}  // namespace playproof
