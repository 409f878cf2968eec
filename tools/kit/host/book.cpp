#include "tools/kit/host/book.hpp"

#include "common/text.hpp"
#include "libverify/json/record_json.hpp"
#include "tools/kit/view/lookalikes.hpp"

namespace playproof {
namespace {

constexpr std::string_view kInvitations = "invitation/";
constexpr std::string_view kInvitationSecrets = "secret/invitation/";
constexpr std::string_view kChanges = "change/";
constexpr std::uint64_t kFirstChange = 1'000'000'000;  // So that their keys sort as numbers.

wire::Refused claim_refusal(const char* reason, const Message& why) {
  return {reason, why.english()};
}

// A capital I is drawn like an l, and in small letters is not.
std::array<std::string, 2> all_looks_of(const std::string& name) {
  return {'=' + looks_of(name), '~' + caseless_looks_of(name)};
}

}  // namespace

void Book::read() {
  if (const auto season = disk_->fact("season")) {
    const JsonDocument document(*season);
    const Fields fields = document.root().fields({"id", "referee"});
    season_ = fields["id"].hex<SeasonId>();
    referee_ = read_public_key(fields["referee"]);
  }
  members_ = ledger_->everyone();
  waiting_.clear();
  for (const auto& [number, text] : disk_->facts_below(kChanges)) {
    const JsonDocument document(text);
    const Change change = Change::read(document.root());
    // A store that was behind may still ask for what the logs have done.
    if (members_.objection(change)) {
      disk_->erase(cat(kChanges, number));
      continue;
    }
    members_.apply(change);
    waiting_[number] = change;
  }
  invited_.clear();
  const std::map<std::string, std::string> secrets = disk_->facts_below(kInvitationSecrets);
  for (const auto& [name, text] : disk_->facts_below(kInvitations)) {
    const JsonDocument document(text);
    const Fields fields = document.root().fields({"id", "link", "replaces"});
    Invitation& invitation =
        invited_[name] = {fields["id"].hex<Digest>(), fields["link"].hex<KeyBytes>()};
    if (const auto key = fields.find("replaces")) invitation.replaces = key->hex<KeyBytes>();
    if (secrets.contains(name)) from_hex(secrets.at(name), invitation.secret.emplace());
    const Entrant* member = members_.known_as(name);
    if (member != nullptr && (member->name != name || member->key != invitation.replaces ||
                              member->membership != Membership::kActive))
      withdraw(name);
  }
  close_request_.reset();
  if (const auto asked = disk_->fact("close"))
    close_request_ = {std::stoull(*asked), std::stoll(asked->substr(asked->find(' ')))};
  by_looks_.clear();
}

void Book::begin(const SeasonId& season, const PublicKey& referee) {
  disk_->put("season",
             JsonObject().text("id", to_hex(season)).text("referee", referee.text()).close());
  season_ = season;
  referee_ = referee;
}

std::vector<std::string> Book::names() const {
  std::vector<std::string> names;
  for (const Entrant& member : members_.list()) names.push_back(member.name);
  for (const auto& [name, invitation] : invited_) {
    if (!invitation.replaces) names.push_back(name);
  }
  return names;
}

bool Book::is_passed_over(const std::string& name) const {
  const Entrant* member = members_.known_as(name);
  if (member != nullptr) return member->name != name || member->membership != Membership::kActive;
  return !invited_.contains(name) && disk_->fact("passed/" + name);
}

void Book::index_name(const std::string& name, const std::string& owner) {
  for (std::string& looks : all_looks_of(name)) by_looks_[std::move(looks)] = owner;
}

void Book::check_new_name(const std::string& name, const std::string& own) {
  if (by_looks_.empty()) {
    for (const std::string& other : names()) index_name(other, other);
    for (const Entrant& member : members_.list()) {
      for (const std::string& former : member.former_names) index_name(former, member.name);
    }
  }
  if (has(name)) throw Mistake(msg("there is a member {name} already", in_quotes(name)));
  if (const Entrant* member = members_.known_as(name))
    throw Mistake(msg("{name} is now called {other}, and an old name is never given again",
                      in_quotes(name), in_quotes(member->name)));
  for (const std::string& looks : all_looks_of(name)) {
    const auto twin = by_looks_.find(looks);
    if (twin == by_looks_.end() || twin->second == own || allows_twins_) continue;
    throw Mistake(msg(
        "{name} could be taken for the member {other}, since the names differ only in case or by "
        "look-alike letters; choose another",
        spelled_out(name), spelled_out(twin->second)));
  }
  const auto is_newcomer = [](const auto& entry) { return !entry.second.replaces; };
  if (own.empty() && members_.list().size() + invited_.size() >= members_.most() &&
      members_.list().size() + std::ranges::count_if(invited_, is_newcomer) >= members_.most())
    throw Mistake(msg("a season has at most {limit} members", members_.most()));
}

bool Book::is_free(const std::string& name) {
  try {
    check_new_name(name);
    return true;
  } catch (const Mistake&) {
    return false;
  }
}

void Book::note_joined(const std::string& name, const KeyBytes& key) {
  members_.apply({Change::Kind::kKey, name, key});
  if (!by_looks_.empty()) index_name(name, name);
}

void Book::store(const std::string& name, const Invitation& invitation) {
  JsonObject object;
  object.text("id", to_hex(invitation.id)).text("link", to_hex(invitation.link));
  if (invitation.replaces) object.text("replaces", to_hex(*invitation.replaces));
  disk_->put(cat(kInvitations, name), object.close());
  if (invitation.secret) disk_->put(cat(kInvitationSecrets, name), to_hex(*invitation.secret));
  invited_[name] = invitation;
  if (!by_looks_.empty()) index_name(name, name);
}

void Book::invite(const std::string& name, const InvitationSecret& secret) {
  if (!has(name)) check_new_name(name);
  const Entrant* member = members_.named(name);
  if (member != nullptr && member->membership != Membership::kActive)
    throw Mistake(
        msg("{name} has been removed, and cannot come back in this season", in_quotes(name)));
  store(name, {invitation_id(secret), link_key(secret).public_key().bytes, members_.key_of(name),
               secret});
}

void Book::withdraw(const std::string& name) {
  if (invited_.erase(name) == 0) return;
  disk_->erase(cat(kInvitations, name));
  disk_->erase(cat(kInvitationSecrets, name));
  if (members_.named(name) == nullptr) by_looks_.clear();
}

void Book::request(const Change& change) {
  if (const auto objection = members_.objection(change)) {
    throw Mistake(change.kind == Change::Kind::kKey
                      ? msg("{name} cannot be given this key: {problem}", in_quotes(change.name),
                            objection->message)
                      : msg("that cannot be done for {name}: {problem}", in_quotes(change.name),
                            objection->message));
  }
  const std::string number =
      cat(waiting_.empty() ? kFirstChange : std::stoull(waiting_.rbegin()->first) + 1);
  JsonObject object;
  change.write(object);
  disk_->put(cat(kChanges, number), object.close());
  members_.apply(change);
  waiting_[number] = change;
}

void Book::admit(const std::string& name, const KeyBytes& key) {
  if (!has(name)) check_new_name(name);
  if (key == referee_->bytes)
    throw Mistake(msg("a key cannot referee its own game; play with another key"));
  request({Change::Kind::kKey, name, key, members_.key_of(name)});
  withdraw(name);
  if (!by_looks_.empty()) index_name(name, name);
}

void Book::rename(const std::string& name, const std::string& new_name) {
  check_new_name(new_name, name);
  if (members_.named(name) != nullptr)
    request({.kind = Change::Kind::kRename, .name = name, .text = new_name});
  if (invited_.contains(name)) store(new_name, invited_.at(name));
  withdraw(name);
  disk_->put("passed/" + name, "");
  by_looks_.clear();
}

void Book::remove(const std::string& name, bool disqualifies, const std::string& why) {
  if (members_.named(name) != nullptr)
    request({.kind = disqualifies ? Change::Kind::kDisqualify : Change::Kind::kRemove,
             .name = name,
             .text = why});
  withdraw(name);
  disk_->put("passed/" + name, "");
}

void Book::note_used(const Digest& invitation, const KeyBytes& key) {
  disk_->put("used/" + to_hex(invitation), to_hex(key));
}

std::variant<std::string, wire::Refused> Book::take_key(const std::string& name,
                                                        const Claim& claim) {
  if (ledger_->has_ended()) return claim_refusal("season-over", msg("the season has ended"));
  if (members_.has_had(claim.key.bytes))
    return claim_refusal("key-in-use", msg("this key is or was a member's; make a new one"));
  try {
    admit(name, claim.key.bytes);
  } catch (const Mistake& mistake) {
    return claim_refusal(claim.key.same_key(*referee_) ? "own-key" : "season-full",
                         mistake.message);
  }
  note_used(claim.invitation, claim.key.bytes);
  return name;
}

std::variant<std::string, wire::Refused> Book::claim(const Claim& claim) {
  const std::optional<KeyBytes> link = vouching_link(claim, *referee_);
  const auto open = std::ranges::find(invited_, claim.invitation,
                                      [](const auto& entry) { return entry.second.id; });
  if (open != invited_.end()) {
    const auto& secret = open->second.secret;
    if (secret ? signature_holds(claim, *secret, *referee_) : link == open->second.link)
      return take_key(std::string(open->first), claim);
    return claim_refusal("bad-signature",
                         msg("that is not this key's signature on this invitation"));
  }
  if (disk_->fact(Disk::kLeakedFacts + to_hex(link.value_or(claim.key.bytes))))
    return claim_refusal("no-such-invitation",
                         msg("there is no such invitation, or it was replaced"));
  // The link signs in again on any device, and a claim whose answer was lost gets it again.
  const std::optional<std::string> used_by = disk_->fact("used/" + to_hex(claim.invitation));
  const Entrant* member = used_by == to_hex(claim.key.bytes) ? members_.holder_of(claim.key.bytes)
                          : link                             ? members_.holder_of(*link)
                                                             : nullptr;
  if (member != nullptr && member->membership != Membership::kActive)
    return claim_refusal("removed", msg("the moderator has removed you from this season"));
  if (member != nullptr && member->key == claim.key.bytes) return member->name;
  // A link that is being replaced may have leaked, so it cannot move to another key.
  // It moves once, and half of the retired keys are left to the moderator, or a member with a
  // script could use them all up.
  if (member != nullptr && !invited_.contains(member->name) &&
      !disk_->fact("moved/" + to_hex(*member->key)) &&
      members_.retired().size() < kMaxRetiredKeys / 2) {
    auto answer = take_key(std::string(member->name), claim);
    if (std::holds_alternative<std::string>(answer))
      disk_->put("moved/" + to_hex(claim.key.bytes), "");
    return answer;
  }
  if (used_by || (link && members_.has_had(*link)))
    return claim_refusal("invitation-used", msg("this invitation has been used"));
  return claim_refusal("no-such-invitation",
                       msg("there is no such invitation, or it was replaced"));
}

std::string Book::name_on(const Digest& invitation) const {
  const auto open =
      std::ranges::find(invited_, invitation, [](const auto& entry) { return entry.second.id; });
  if (open != invited_.end()) return open->first;
  KeyBytes key{};
  const bool was_used = from_hex(disk_->fact("used/" + to_hex(invitation)).value_or(""), key);
  const Entrant* member = was_used ? members_.holder_of(key) : nullptr;
  return member != nullptr ? member->name : "";
}

std::optional<std::string> Book::owner_of(const InvitationSecret& secret) const {
  const auto open = std::ranges::find(invited_, invitation_id(secret),
                                      [](const auto& entry) { return entry.second.id; });
  if (open != invited_.end()) return open->first;
  const Entrant* member = members_.holder_of(link_key(secret).public_key().bytes);
  const bool lets_in = member != nullptr && member->membership == Membership::kActive &&
                       !invited_.contains(member->name);
  return lets_in ? std::optional(member->name) : std::nullopt;
}

void Book::done_with(const std::string& waiting) {
  disk_->erase(cat(kChanges, waiting));
  waiting_.erase(waiting);
}

void Book::set_close_request(std::optional<CloseRequest> request) {
  request ? disk_->put("close", cat(request->position, ' ', request->time)) : disk_->erase("close");
  close_request_ = request;
}

}  // namespace playproof
