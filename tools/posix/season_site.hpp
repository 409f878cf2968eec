#pragma once

#include "tools/posix/season_host.hpp"
#include "tools/posix/site.hpp"

namespace playproof {

// The page, the calendar, the logs and the claims. No path is ever looked up on the disk, so
// nothing else can be reached. `page` may be empty, and `host` must outlive the site.
Site season_site(SeasonHost& host, std::string page);

}  // namespace playproof
