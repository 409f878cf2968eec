#include "tools/kit/report/survey.hpp"

#include "tools/kit/view/lookalikes.hpp"

namespace playproof {

Survey::Survey(const Catalogue& catalogue, bool ranks, const Policy& policy, const EventLogs* logs)
    : catalogue_(&catalogue), ranks_(ranks), policy_(&policy), logs_(logs) {
  if (!policy.roster) return;
  for (const auto& member : *policy.roster)
    members_by_looks_.emplace(looks_of(member.second), &member);
}

EventLogs::Comparison Survey::compare_with_event(Report& report) const {
  if (report.verdict != Verdict::kValid) return {};
  if (logs_ != nullptr) return logs_->compare(report);
  if (!policy_->event) return {};
  return {msg("Only the event's ID was given, so nothing shows that its log counts this game.")};
}

// Anyone can sign under a member's name, with a key whose text begins like the member's.
Message Survey::namesake_on_roster(const Report& report) const {
  if (members_by_looks_.empty() || !report.attributed || !report.seat) return {};
  const Header& header = report.record->header;
  const auto [first, end] =
      members_by_looks_.equal_range(looks_of(header.seats[*report.seat].name));
  const auto is_signer = [&](const auto& entry) {
    return entry.second->first == header.player_key->bytes;
  };
  if (first == end || std::any_of(first, end, is_signer)) return {};
  return msg(
      "The roster has another key for the name {name}: that one ends in {theirs}, and this one in "
      "{signers}. This is no evidence against that member.",
      spelled_out(first->second->second), key_ending(first->second->first),
      key_ending(header.player_key->bytes));
}

Message Survey::twin_of_phrase(const Report& report) const {
  if (report.reason != reason::kOtherDeal) return {};
  const auto* shared = std::get_if<SharedDeal>(&report.record->header.deal);
  if (shared == nullptr || looks_of(shared->phrase) != looks_of(*policy_->phrase)) return {};
  return msg("Its phrase {phrase} only looks like {required}, and gives another deal.",
             spelled_out(shared->phrase), spelled_out(*policy_->phrase));
}

Checked Survey::add(const Item& item, Report report) {
  const auto [of_log, member] = compare_with_event(report);
  Checked checked{item.source(), std::move(report)};
  checked.note =
      list_of({namesake_on_roster(checked.report), twin_of_phrase(checked.report), of_log}, " ");
  constexpr std::size_t kLongestKept = 4096;  // Ten times a usual code.
  if (item.kind == Item::Kind::kCode && item.text.size() <= kLongestKept) checked.code = item.text;
  checked.is_damaged_file = item.kind == Item::Kind::kJudged && item.text.empty();
  checked.rarity = rarity_of(checked.report, *catalogue_);
  checked.sighting = copies_.add(item, checked.report);
  checked.is_ranked =
      ranks_ && checked.sighting &&
      leaderboard_.add(checked.report, checked.sighting->id, checked.note, checked.rarity,
                       member != nullptr ? member->key : std::nullopt);
  tally_.add(checked.report.verdict);
  return checked;
}

Message Survey::summary() const {
  const std::size_t repeated = copies_.games_in_several_places();
  if (repeated == 0) return msg("{total} checked: {verdicts}.", tally_.total(), tally_.words());
  return plural("{total} checked: {verdicts}; {count} game is in more than one place.",
                "{total} checked: {verdicts}; {count} games are in more than one place.", repeated,
                tally_.total(), tally_.words());
}

}  // namespace playproof
