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
  // Throws Mistake unless there is one usable log, or there is a season. Gives the event to
  // require, if there is only one log.
  std::optional<EventId> finish();

  // As LoggedGames::compare(), for any valid game. A member's game also gets their name.
  Comparison compare(Report& report) const;

 private:
  std::vector<AuditedLog> audits_;  // These two are in step, until finish().
  std::vector<LoggedGames> games_;
  std::map<EventId, LoggedGames> by_event_;
  Message season_fault_;
};

}  // namespace playproof
