// What several commands print.
#pragma once

#include <string>
#include <vector>

#include "libverify/event/auditor.hpp"
#include "tools/kit/app/command_error.hpp"
#include "tools/kit/report/text.hpp"

namespace playproof {

const TextStyle& text_style();
// For the reports of tools/kit/report/text.hpp.
void print_report(const std::string& text);
void show_notice(const Notice& notice);
void note_log_is_unchecked();
void print_closed_event(const std::string& log, const Audit& audit, bool json);

// Reports what could not be read, and gives the exit status of `verify` or `audit`.
ExitStatus conclude_run(const Tally& tally, const std::vector<Message>& failures,
                        const Message& if_nothing);

}  // namespace playproof
