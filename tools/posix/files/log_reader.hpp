#pragma once

#include <functional>

#include "libverify/event/auditor.hpp"
#include "tools/kit/report/event_logs.hpp"
#include "tools/posix/files/input.hpp"

namespace playproof {

// Checks every line, on up to `jobs` threads. `see` gets those after the first, in order.
Auditor read_log(Input& input, const Registry& games, std::size_t jobs,
                 const std::vector<Receipt>& receipts = {},
                 const std::function<void(const LogLine&)>& see = {});

// Skips the seals on single lines, which the closing line's signature covers. It gives nothing
// unless the log is closed and has no finding; only read_log() can then judge it.
std::optional<Audit> audit_quickly(Input& input, const Registry& games, std::size_t jobs,
                                   const std::vector<Receipt>& receipts, const Policy& policy);

// A log whose first line is lost or broken must still be audited, not passed over.
bool may_be_log(Input& input, FileKind kind, bool in_folder);

// For --event: a log, or an ID. These throw CommandError.
EventId load_event_id(const std::string& log_or_id, const Catalogue& catalogue);
struct NamedEvent {
  std::optional<EventId> id;  // Nothing for several logs.
  std::optional<EventLogs> logs;
};
// The same, with all of a log audited; or a season's logs, as files or folders.
NamedEvent load_event(const std::vector<std::string>& given,
                      const std::optional<PublicKey>& referee, const Catalogue& catalogue,
                      std::size_t jobs);

}  // namespace playproof
