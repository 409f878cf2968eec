// The logs that `verify --event` was given: one event's, or several of a season.
#pragma once

#include <map>

#include "libverify/event/season_audit.hpp"
#include "tools/kit/report/logged_games.hpp"

namespace playproof {

class EventLogs {
 public:
  struct Comparison {
    Message note;
    const Entrant* member = nullptr;  // With their latest key in that event.
  };

  // `games` has seen the log's lines.
  void add(AuditedLog log, LoggedGames games);
  // Passes over the logs that cannot be read, and those of other keys if it names referees. Throws
  // Mistake unless that leaves one log, or one season. Gives the event to require, if there is
  // only one log.
  std::optional<EventId> finish(const Policy& policy);
  // One for each log that was passed over.
  const std::vector<Message>& warnings() const { return warnings_; }

  // As LoggedGames::compare(), for any valid game. A member's game also gets their name.
  Comparison compare(Report& report) const;

 private:
  struct Given {
    AuditedLog log;
    LoggedGames games;
    const Manifest& manifest() const { return log.audit.event->manifest(); }
  };

  void pass_over_unreadable();
  void pass_over_strangers(const Policy& policy);
  void require_one_season() const;
  void take_season();
  Message why_from_no_log() const;

  std::vector<Given> given_;  // Until finish().
  std::vector<AuditedLog> unreadable_;
  std::vector<Message> warnings_;
  std::map<EventId, LoggedGames> by_event_;
  Message season_fault_;
  Members latest_members_;
};

}  // namespace playproof
