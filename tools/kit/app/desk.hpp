// The moderator's desk on a season's site.
#pragma once

#include "tools/kit/host/site.hpp"

namespace playproof {

// Answers `POST /desk`. What it is handed must outlive it.
Site moderators_desk(SeasonHost& host, const Registry& games);

}  // namespace playproof
