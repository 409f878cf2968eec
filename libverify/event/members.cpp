#include "libverify/event/members.hpp"

#include <utility>
#include "common/text.hpp"

namespace playproof {

Members::Members(const Manifest& manifest)
    : most_(manifest.is_open() ? kMaxOpenMembers : kMaxEntrants),
      retired_(manifest.season->retired) {
  for (const Entrant& member : manifest.entrants) append(member);
}

void Members::append(Entrant member) {
  by_name_[member.name] = by_key_[*member.key] = list_.size();
  for (const std::string& name : member.former_names) by_name_[name] = list_.size();
  list_.push_back(std::move(member));
}

const Entrant* Members::named(const std::string& name) const {
  const Entrant* member = known_as(name);
  return member != nullptr && member->name == name ? member : nullptr;
}

const Entrant* Members::known_as(const std::string& name) const {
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

std::optional<Judgement> Members::objection_to_key(const Change& change) const {
  if (retired_.contains(change.key))
    return Judgement{reason::kRetiredKey, msg("that key is retired, and is never taken again")};
  if (const Entrant* holder = holder_of(change.key))
    return Judgement{reason::kWrongMember,
                     msg("that key belongs to {name} already", in_quotes(holder->name))};
  if (change.replaces != key_of(change.name))
    return Judgement{reason::kWrongMember,
                     msg("it does not name the key that they had until then")};
  if (!change.replaces && list_.size() >= most_)
    return Judgement{reason::kPastLimit, msg("a season has at most {limit} members", most_)};
  if (change.replaces && retired_.size() >= kMaxRetiredKeys)
    return Judgement{reason::kPastLimit,
                     msg("a season has at most {limit} retired keys", kMaxRetiredKeys)};
  return std::nullopt;
}

std::optional<Judgement> Members::objection(const Change& change) const {
  const auto wrong = [](Message why) { return Judgement{reason::kWrongMember, std::move(why)}; };
  const Entrant* member = known_as(change.name);
  if (member != nullptr && member->name != change.name)
    return wrong(msg("that member is now called {name}", in_quotes(member->name)));
  if (member == nullptr && change.kind != Change::Kind::kKey)
    return wrong(msg("there is no such member"));
  const Membership now = member != nullptr ? member->membership : Membership::kActive;
  if (change.kind == Change::Kind::kRename) {
    if (known_as(change.text) != nullptr)
      return wrong(msg("a name that a member has had is never given again"));
    if (by_name_.size() - list_.size() < kMaxFormerNames) return std::nullopt;
    return Judgement{reason::kPastLimit,
                     msg("a season has at most {limit} changes of name", kMaxFormerNames)};
  }
  if (now == Membership::kDisqualified) return wrong(msg("that member has been disqualified"));
  if (now == Membership::kRemoved && change.kind != Change::Kind::kDisqualify)
    return wrong(msg("that member has been removed"));
  return change.kind == Change::Kind::kKey ? objection_to_key(change) : std::nullopt;
}

std::string Members::add_later(const Members& later) {
  std::string given_again;
  retired_.insert(later.retired_.begin(), later.retired_.end());
  for (const Entrant& member : later.list_) {
    const auto check = [&](const std::string& name) {
      if (known_as(name) != nullptr && (name != member.first_name() || named(name) == nullptr))
        given_again = name;
    };
    check(member.name);
    for (const std::string& name : member.former_names) check(name);
    const auto found = by_name_.find(member.first_name());
    if (found == by_name_.end()) {
      append(member);
      continue;
    }
    const std::size_t place = found->second;
    Entrant& known = list_[place];
    known.key_replaced = known.key_replaced || member.key_replaced || known.key != member.key;
    known.membership = std::max(known.membership, member.membership);
    known.former_names.insert(known.former_names.end(), member.former_names.begin(),
                              member.former_names.end());
    by_key_.erase(*std::exchange(known.key, member.key));
    known.name = member.name;
    by_name_[member.name] = by_key_[*member.key] = place;
    for (const std::string& name : member.former_names) by_name_[name] = place;
  }
  return given_again;
}

void Members::apply(const Change& change) {
  const auto found = by_name_.find(change.name);
  if (found == by_name_.end()) {
    append({change.name, {}, change.key});
    return;
  }
  const std::size_t place = found->second;
  Entrant& member = list_[place];
  if (change.kind == Change::Kind::kKey) {
    retired_.insert(*member.key);
    by_key_.erase(*member.key);
    by_key_[change.key] = place;
    member.key = change.key;
    member.key_replaced = true;
  } else if (change.kind == Change::Kind::kRename) {
    member.former_names.push_back(std::exchange(member.name, change.text));
    by_name_[change.text] = place;
  } else {
    member.membership =
        change.kind == Change::Kind::kRemove ? Membership::kRemoved : Membership::kDisqualified;
  }
}

}  // namespace playproof
