// What several commands print.
#pragma once

#include "tools/kit/report/json.hpp"
#include "tools/terminal/console.hpp"
#include "tools/terminal/program_shell.hpp"

namespace playproof {

inline void print_closed_event(const std::string& log, const Audit& audit, bool json) {
  json ? print_raw(audit_json(log, audit))
       : print_report(closed_event_text(log, audit, text_style()));
}

}  // namespace playproof
