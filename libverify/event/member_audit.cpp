#include "libverify/event/member_audit.hpp"

#include "common/text.hpp"

namespace playproof {

std::optional<Finding> MemberAudit::take(const LogLine& line, const Digest& after) {
  const MemberLine& member = *line.member;
  if (line.fault) {
    numbers_.emplace(member.number, line.number);
    return std::nullopt;
  }
  const Change& change = member.change;
  if (!numbers_.emplace(member.number, line.number).second) {
    return Finding(line.number, reason::kMemberMoved,
                   msg("member line {number} is in the log already", member.number));
  }
  if (member.after != after) {
    moved_.emplace_back(
        line.number, reason::kMemberMoved,
        msg("member line {number} was signed to follow another line than the one above it",
            member.number));
  }
  if (!change.is_of_member()) return std::nullopt;
  if (const auto objection = members_.objection(change)) {
    return Finding(line.number, objection->reason,
                   msg("this line cannot apply to {name}: {problem}", in_quotes(change.name),
                       objection->message));
  }
  members_.apply(change);
  return std::nullopt;
}

std::optional<Finding> MemberAudit::check_player(const LogLine& line) const {
  const KeyBytes& key = *line.player->key;
  if (members_.retired().contains(key)) {
    return Finding(
        line.number, reason::kRetiredKey,
        msg("as the lines stand, game {slot} was played by a key that had retired", line.slot));
  }
  const Entrant* member = members_.holder_of(key);
  // A game keeps the name under which it was offered.
  if (member != nullptr && member == members_.known_as(line.player->name)) {
    if (member->membership == Membership::kActive) return std::nullopt;
    return Finding(
        line.number, reason::kWrongEntrants,
        msg("as the lines stand, game {slot} was played by a member who had been removed",
            line.slot));
  }
  return Finding(line.number, reason::kWrongEntrants,
                 msg("game {slot} was played by a key that no line above gives to {name}",
                     line.slot, in_quotes(line.player->name)));
}

std::vector<Finding> MemberAudit::disorder(std::uint64_t signed_count, std::size_t end) const {
  std::vector<Finding> missing;
  std::uint64_t expected = 1;
  const auto reach = [&](std::uint64_t number, std::size_t line) {
    if (number > expected) {
      missing.emplace_back(line, reason::kMemberMissing,
                           msg("member line {number} is missing before this line", expected));
    }
    expected = number + 1;
  };
  for (const auto& [number, line] : numbers_) reach(number, line);
  reach(signed_count + 1, end);
  return missing.empty() ? moved_ : missing;
}

}  // namespace playproof
