#pragma once

#include "tools/kit/app/command_error.hpp"
#include "tools/kit/host/season_host.hpp"
#include "tools/posix/net/site.hpp"
#include "tools/posix/store/host_folder.hpp"

namespace playproof {

struct SitePages {
  std::string front;         // It may be empty.
  std::string changed_link;  // For an invitation that came in the path.
};

// The page, the calendar, the logs and the claims. No path is ever looked up on the disk, so
// nothing else can be reached. `host` must outlive the site.
Site season_site(SeasonHost& host, const HostFolder& folder, SitePages pages, const Tell& warn);

}  // namespace playproof
