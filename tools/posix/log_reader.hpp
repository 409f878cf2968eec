#pragma once

#include <functional>

#include "libverify/event/auditor.hpp"
#include "tools/kit/report/logged_games.hpp"
#include "tools/posix/input.hpp"

namespace playproof {

// Checks every line, on up to `jobs` threads. `see` gets those after the first, in order.
Auditor read_log(Input& input, const Registry& games, std::size_t jobs,
                 const std::vector<Receipt>& receipts = {},
                 const std::function<void(const LogLine&)>& see = {});

// For --event: a log, or an ID. These throw CommandError.
EventId load_event_id(const std::string& log_or_id, const Catalogue& catalogue);
struct NamedEvent {
  EventId id;
  std::optional<LoggedGames> log;
};
// The same, with all of a log audited.
NamedEvent load_event(const std::string& log_or_id, const Catalogue& catalogue, std::size_t jobs);

}  // namespace playproof
