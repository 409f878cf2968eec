#include "tools/kit/report/event_logs.hpp"

#include <algorithm>

#include "libverify/record/deal.hpp"
#include "tools/kit/report/standings.hpp"

namespace playproof {

void EventLogs::add(AuditedLog log, LoggedGames games) {
  games.finish(log.audit);
  games_.push_back(std::move(games));
  audits_.push_back(std::move(log));
}

std::optional<EventId> EventLogs::finish() {
  // Or the honest games of that log would be taken for another event's.
  for (const auto& [source, audit] : audits_) {
    if (!audit.event) throw Mistake(msg("{file}, {finding}", source, audit.message));
  }
  if (audits_.size() == 1)
    return by_event_.emplace(audits_[0].audit.event->id(), std::move(games_[0])).first->first;
  const SeasonAudit season = audit_season(audits_);
  if (season.events.empty())
    throw Mistake(
        msg("there is no log of a season; give the log of one event, or the logs of one season"));
  for (const AuditedLog& log : season.events) {
    // In the page, two copies of a log may have one name.
    const auto is_it = [&](const AuditedLog& given) {
      return given.audit.event->id() == log.audit.event->id() &&
             given.audit.reason == log.audit.reason &&
             given.audit.signed_lines == log.audit.signed_lines;
    };
    const auto index = std::ranges::find_if(audits_, is_it) - audits_.begin();
    by_event_.emplace(log.audit.event->id(), std::move(games_[static_cast<std::size_t>(index)]));
  }
  if (season.verdict == Verdict::kInvalid) {
    season_fault_ =
        msg("The season's logs are invalid ({reason}), so they cannot show whose game this is.",
            season.reason);
  }
  return std::nullopt;
}

EventLogs::Comparison EventLogs::compare(Report& report) const {
  const auto event = event_of(report.record->header);
  const auto found = event ? by_event_.find(*event) : by_event_.end();
  if (found == by_event_.end()) {
    conclude(
        report, reason::kOtherEvent,
        msg("the record is sound, but {problem}", msg("it is from no event of the season's logs")));
    return {};
  }
  const LoggedGames& log = found->second;
  const Message of_log = log.compare(report);
  const Entrant* member = season_fault_ ? nullptr : log.member_who_played(*report.record);
  if (member != nullptr && !report.player) report.player = member->name;
  return {list_of({of_log, season_fault_,
                   member != nullptr && member->key_replaced ? replaced_note() : Message(),
                   log.served_client() ? served_client_words() : Message()},
                  " "),
          member};
}

}  // namespace playproof
