#pragma once

#include "libverify/event/auditor.hpp"
#include "tools/posix/input.hpp"

namespace playproof {

// Checks every line, on up to `jobs` threads.
Auditor read_log(Input& input, const Registry& games, std::size_t jobs,
                 const std::vector<Receipt>& receipts = {});

// For --event: a log, or an ID. Throws CommandError.
EventId load_event_id(const std::string& log_or_id, const Catalogue& catalogue);

}  // namespace playproof
