// What an Auditor needs of a line that was found sound. To follow a log again from its gists takes
// no signature and no game, so a restart of the server, or a second visit to the page, is quick.
#pragma once

#include "libverify/event/log_line.hpp"

namespace playproof {

// What tells a sound line from any other.
Digest digest_of(const LogLine& line, const Event& event);

// It begins with that digest. The deals of an event with a master secret are not in it.
std::string gist_of(const LogLine& line, std::string_view text, const Event& event);
LogLine line_of(std::string_view gist, const Event& event, const Registry& games);

}  // namespace playproof
