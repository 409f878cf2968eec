#include "tools/kit/report/event_logs.hpp"

#include <algorithm>

#include "common/text.hpp"
#include "libverify/record/deal.hpp"
#include "tools/kit/report/words.hpp"

namespace playproof {

void EventLogs::add(AuditedLog log, LoggedGames games) {
  games.finish(log.audit);
  given_.push_back({std::move(log), std::move(games)});
}

std::optional<EventId> EventLogs::finish(const Policy& policy) {
  pass_over_unreadable();
  if (policy.referee) pass_over_strangers(policy);
  if (given_.size() != 1) {
    require_one_season();
    take_season();
    return std::nullopt;
  }
  const EventId id = given_[0].log.audit.event->id();
  by_event_.emplace(id, std::move(given_[0].games));
  // A game may be from a log that could not be read, and compare() says so.
  return unreadable_.empty() ? std::optional(id) : std::nullopt;
}

void EventLogs::pass_over_unreadable() {
  const auto is_unreadable = [](const Given& each) { return !each.log.audit.event; };
  const bool all_are = std::ranges::all_of(given_, is_unreadable);
  for (const Given& each : given_) {
    if (!is_unreadable(each)) continue;
    const Message problem = msg("{file}, {finding}", each.log.source, each.log.audit.message);
    if (all_are) throw Mistake(problem);
    unreadable_.push_back(each.log);
    warnings_.push_back(msg("{problem}. That log was passed over", problem));
  }
  std::erase_if(given_, is_unreadable);
}

void EventLogs::pass_over_strangers(const Policy& policy) {
  const auto is_strangers = [&](const Given& each) {
    return !policy.names_referee(each.manifest().key);
  };
  // Each game then says which of the two requirements it misses.
  if (std::ranges::all_of(given_, is_strangers)) return;
  for (const Given& each : given_) {
    if (!is_strangers(each)) continue;
    warnings_.push_back(
        msg("{file} was passed over, since the referee that you named did not sign it",
            each.log.source));
  }
  std::erase_if(given_, is_strangers);
}

// Anyone can add logs until theirs are the most, so no count may choose between two seasons.
void EventLogs::require_one_season() const {
  const Given* first = nullptr;
  for (const Given& each : given_) {
    if (!each.manifest().season) continue;
    if (first == nullptr) first = &each;
    if (!each.manifest().key.same_key(first->manifest().key)) {
      throw Mistake(
          msg("{file} and {other} are from the seasons of two keys; name your referee's key, or "
              "give the logs of one season",
              first->log.source, each.log.source));
    }
    if (each.manifest().season->id != first->manifest().season->id) {
      throw Mistake(msg("{file} and {other} are from two seasons; give the logs of one season",
                        first->log.source, each.log.source));
    }
  }
}

void EventLogs::take_season() {
  // With these, the gap that they leave is damage, and not an event that was withheld.
  std::vector<AuditedLog> logs = unreadable_;
  for (const Given& each : given_) logs.push_back(each.log);
  const SeasonAudit season = audit_season(std::move(logs));
  if (season.events.empty())
    throw Mistake(
        msg("there is no log of a season; give the log of one event, or the logs of one season"));
  for (const AuditedLog& log : season.events) {
    // In the page, two copies of a log may have one name.
    const auto is_it = [&](const Given& each) {
      const Audit& audit = each.log.audit;
      return audit.event->id() == log.audit.event->id() && audit.reason == log.audit.reason &&
             audit.signed_lines == log.audit.signed_lines;
    };
    by_event_.emplace(log.audit.event->id(), std::move(std::ranges::find_if(given_, is_it)->games));
  }
  latest_members_ = season.events.back().audit.members;
  if (season.verdict == Verdict::kInvalid) {
    season_fault_ =
        msg("The season's logs are invalid ({reason}), so they cannot show whose game this is.",
            season.reason);
  }
}

Message EventLogs::why_from_no_log() const {
  if (unreadable_.empty()) return msg("it is from no event of the season's logs");
  return msg(
      "none of the logs that could be read is its event's. That may be {file}, so get a whole "
      "copy; this is no evidence against the player",
      unreadable_.front().source);
}

EventLogs::Comparison EventLogs::compare(Report& report) const {
  const auto event = event_of(report.record->header);
  const auto found = event ? by_event_.find(*event) : by_event_.end();
  if (found == by_event_.end()) {
    conclude(report, reason::kOtherEvent,
             msg("the record is sound, but {problem}", why_from_no_log()));
    return {};
  }
  const LoggedGames& log = found->second;
  const Message of_log = log.compare(report);
  const Entrant* member = season_fault_ ? nullptr : log.member_who_played(*report.record);
  // A later event may have renamed or disqualified them.
  if (const Entrant* today = member != nullptr ? latest_members_.known_as(member->name) : nullptr)
    member = today;
  if (member != nullptr && member->membership == Membership::kDisqualified)
    conclude(report, reason::kDisqualified,
             msg("the record is sound, but {problem}",
                 msg("{name} was disqualified", in_quotes(member->name))));
  if (member != nullptr && !report.player) report.player = member->name;
  return {list_of({of_log, season_fault_,
                   member != nullptr && member->key_replaced ? replaced_note() : Message(),
                   log.served_client() ? served_client_words() : Message()},
                  " "),
          member};
}

}  // namespace playproof
