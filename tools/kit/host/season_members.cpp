// How members come into a season: by the moderator's list, and by their links.
#include "common/text.hpp"
#include "libverify/json/record_json.hpp"
#include "tools/kit/host/desk_link.hpp"
#include "tools/kit/host/season_host.hpp"

namespace playproof {

void SeasonHost::add_listed(const std::string& name, const std::optional<KeyBytes>& key,
                            const std::string& file) {
  const Members& members = book_.members();
  if (!key) {
    if (!book_.has(name)) book_.invite(name);
  } else if (members.named(name) == nullptr) {
    book_.admit(name, *key);
  } else if (members.key_of(name) != key && !members.retired().contains(*key)) {
    warn(
        msg("{file} gives {name} a new key, which is not taken from there; run "
            "`{program} season add` with --replace",
            file, in_quotes(name)));
  }
}

void SeasonHost::enrol(const RosterFile& roster, const std::string& file, bool is_earlier_season) {
  hold_store();
  book_.set_allows_twins(is_earlier_season);
  if (ledger().has_ended()) return;
  std::map<std::string, std::optional<KeyBytes>> listed;
  for (const std::string& name : roster.without_key) listed[name] = std::nullopt;
  for (const auto& [key, name] : roster.roster) listed[name] = key;
  if (listed.size() > kMaxEntrants)
    throw Mistake(msg("{file} lists {number} names, and a season has at most {limit} members", file,
                      listed.size(), kMaxEntrants));

  // First, so that a name whose case was corrected does not meet its twin.
  const std::string before = disk().fact("listed").value_or("");
  for (const std::string_view line : split(before, '\n')) {
    const std::string name(line);
    if (listed.contains(name) || !book_.has(name) || book_.is_passed_over(name)) continue;
    if (book_.members().named(name) != nullptr) {
      warn(
          msg("{name} is no longer in {file}, but has joined, and stays a member. Use `{program} "
              "season remove`, "
              "or for a new name `{program} season rename`",
              in_quotes(name), file));
    } else {
      book_.withdraw(name);
      tell(
          msg("{name} is no longer in {file}, so their link is withdrawn.", in_quotes(name), file));
    }
  }
  const bool is_first_list = !has_started_ && ledger().position() == 0 && book_.names().empty();
  for (const auto& [name, key] : listed) {
    try {
      if (!book_.is_passed_over(name)) add_listed(name, key, file);
    } catch (const Mistake& mistake) {
      const Message problem =
          msg("{file}: {name} was not added: {problem}", file, in_quotes(name), mistake.message);
      if (is_first_list) throw Mistake(problem);
      warn(problem);
    }
  }
  disk().put("listed", join(listed, "\n", [](const auto& entry) { return entry.first; }));
}

std::string SeasonHost::claim(std::string_view request, Moment now) {
  Claim claim;
  try {
    claim = read_claim(request);
  } catch (const BadData& bad) {
    return wire::write({"garbled", bad.message.english()});
  }
  enter(now);
  const auto answer = book_.claim(claim);
  if (const auto* refused = std::get_if<wire::Refused>(&answer)) return wire::write(*refused);
  advance(now);
  return write_claimed(std::get<std::string>(answer), !ledger().is_open());
}

std::string SeasonHost::look_up(std::string_view request, Moment now) {
  enter(now);
  const auto member_json = [this](const Json& given) {
    const PublicKey key = read_public_key(given);
    const Entrant* member = book_.members().holder_of(key.bytes);
    JsonObject object;
    object.text("key", key.text());
    if (book_.members().retired().contains(key.bytes) ||
        disk().fact(Disk::kLeakedFacts + to_hex(key.bytes))) {
      object.json("retired", "true");
    } else if (member != nullptr) {
      object.text("name", member->name);
      if (member->membership != Membership::kActive) object.json("removed", "true");
      if (const auto slot = ledger().is_open() ? referee().open_slot(key.bytes) : 0)
        object.number("playing", slot);
    }
    return object.close();
  };
  try {
    const JsonDocument document(request);
    const Fields fields = document.root().fields_among_others({"keys", "invitation", "name"});
    JsonObject answer;
    answer.json("members", json_list(fields["keys"].items(), member_json));
    if (const auto invitation = fields.find("invitation"))
      answer.text("invited", book_.name_on(invitation->hex<Digest>()));
    if (const auto name = fields.find("name"); name && door() != nullptr) {
      const auto objection = door()->objection_to_name(std::string(name->text()));
      answer.text("name", objection ? objection->reason : "free");
    }
    return answer.close() + '\n';
  } catch (const BadData& bad) {
    return wire::write({"garbled", bad.message.english()});
  }
}

void SeasonHost::replace_leaked(const InvitationSecret& secret, Moment now) {
  enter(now);
  if (const auto desk = DeskLink::stored(disk(), book_.referee());
      desk && desk->secret() == secret) {
    disk().erase(DeskLink::kSecretFact);
    warn(
        msg("the link of the desk came with its # changed, so others may have seen it, and it has "
            "been ended. `{program} season desk` prints a new one"));
  }
  const std::optional<std::string> name =
      ledger().has_ended() ? std::nullopt : book_.owner_of(secret);
  const KeyBytes key = link_key(secret).public_key().bytes;
  // Also where a new link waits already.
  if (book_.members().holder_of(key) != nullptr) disk().put(Disk::kLeakedFacts + to_hex(key), "");
  if (!name) return;
  book_.invite(*name);
  warn(
      msg("the link of {name} came with its # changed, so others may have seen it, and it has been "
          "replaced. "
          "Send them the new one, which `{program} season invite` prints",
          in_quotes(*name)));
}

}  // namespace playproof
