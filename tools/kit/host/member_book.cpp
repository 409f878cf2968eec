#include "tools/kit/host/member_book.hpp"

#include "libverify/crypto/crypto.hpp"
#include "libverify/json/record_json.hpp"
#include "libverify/record/names.hpp"

namespace playproof {
namespace {

JsonObject admission_object(const MemberBook::Admission& admission) {
  JsonObject object;
  return object.text("admit", admission.name).text("key", to_hex(admission.key));
}

std::string name_in_book(const Json& json) {
  check_name(json.text(), msg("a member's name"));
  return std::string(json.text());
}

}  // namespace

std::string MemberBook::first_line(const SeasonId& season, const PublicKey& referee) {
  JsonObject line;
  line.number("playproof", 1).text("type", "members").text("season", to_hex(season));
  return line.text("referee", referee.text()).close() + '\n';
}

std::string MemberBook::site_line(const std::string& site) {
  return JsonObject().text("site", site).close() + '\n';
}

std::string MemberBook::invitation_line(const std::string& name) {
  JsonObject line;
  line.text("invite", name).text("secret", to_hex(random_bytes<InvitationSecret>()));
  return line.close() + '\n';
}

std::string MemberBook::admission_line(const Admission& admission) {
  return admission_object(admission).close() + '\n';
}

std::string MemberBook::retirement_line(const KeyBytes& key) {
  return JsonObject().text("retired", to_hex(key)).close() + '\n';
}

std::string MemberBook::end_line() {
  return JsonObject().json("ended", "true").close() + '\n';
}

void MemberBook::take(std::string_view line) {
  const JsonDocument document(line);
  const Json json = document.root();
  if (!has_begun()) {
    take_first(json);
  } else if (json.peek("admit")) {
    take_admission(json);
  } else if (json.peek("invite")) {
    const Fields fields = json.fields({"invite", "secret"});
    const Invitation invitation{name_in_book(fields["invite"]),
                                fields["secret"].hex<InvitationSecret>()};
    if (invitations_.contains(invitation_id(invitation.secret))) return;
    withdraw_invitation(invitation.name);
    invited_[invitation.name] = invitation.secret;
    invitations_[invitation_id(invitation.secret)] = invitation;
  } else if (json.peek("retired")) {
    retired_.insert(json.fields({"retired"})["retired"].hex<KeyBytes>());
  } else if (json.peek("ended")) {
    ended_ = json.fields({"ended"})["ended"].boolean();
  } else {
    site_ = json.fields({"site"})["site"].text();
  }
}

void MemberBook::take_first(const Json& json) {
  format_version(json, 1);
  const Fields fields = json.fields({"playproof", "type", "season", "referee"});
  season_ = fields["season"].hex<SeasonId>();
  referee_ = read_public_key(fields["referee"]);
}

void MemberBook::take_admission(const Json& json) {
  const Fields fields = json.fields({"admit", "key", "invitation"});
  Admission admission{name_in_book(fields["admit"]), fields["key"].hex<KeyBytes>()};
  if (objection(admission)) return;
  if (const auto id = fields.find("invitation")) {
    const auto found = invitations_.find(id->hex<Digest>());
    if (found == invitations_.end() || found->second.claimed_by ||
        found->second.name != admission.name) {
      return;
    }
    found->second.claimed_by = admission.key;
    invited_.erase(admission.name);
  }
  withdraw_invitation(admission.name);
  members_.admit(admission.name, admission.key);
  admissions_.push_back(std::move(admission));
}

void MemberBook::withdraw_invitation(const std::string& name) {
  if (const auto earlier = invited_.extract(name))
    invitations_.erase(invitation_id(earlier.mapped()));
}

std::vector<std::string> MemberBook::names() const {
  std::vector<std::string> names;
  for (const Entrant& member : members_.list()) names.push_back(member.name);
  for (const auto& [name, secret] : invited_) {
    if (members_.named(name) == nullptr) names.push_back(name);
  }
  return names;
}

Message MemberBook::objection(const Admission& admission) const {
  if (admission.key == referee_->bytes)
    return msg("a key cannot referee its own game; play with another key");
  if (retired_.contains(admission.key)) return msg("that key is retired, and is never taken again");
  const auto objection = members_.objection(admission.name, admission.key);
  return objection ? objection->message : Message();
}

std::variant<MemberBook::Granted, wire::Refused> MemberBook::judge(const Claim& claim) const {
  const auto refusal = [](const char* reason, const Message& why) {
    return wire::Refused{reason, why.english()};
  };
  const auto found = invitations_.find(claim.invitation);
  if (found == invitations_.end())
    return refusal("no-such-invitation", msg("there is no such invitation, or it was replaced"));
  const Invitation& invitation = found->second;
  const Admission admission{invitation.name, claim.key.bytes};
  if (!signature_holds(claim, invitation.secret, *referee_))
    return refusal("bad-signature", msg("that is not this key's signature on this invitation"));
  if (invitation.claimed_by == admission.key && members_.holder_of(admission.key) != nullptr)
    return Granted{invitation.name};
  if (invitation.claimed_by)
    return refusal("invitation-used", msg("this invitation has been used"));
  if (ended_) return refusal("season-over", msg("the season has ended"));
  if (has_had(admission.key))
    return refusal("key-in-use", msg("this key is or was a member's; make a new one"));
  if (const Message problem = objection(admission))
    return refusal(admission.key == referee_->bytes ? "own-key" : "season-full", problem);
  return Granted{
      invitation.name,
      admission_object(admission).text("invitation", to_hex(claim.invitation)).close() + '\n'};
}

}  // namespace playproof
