// A season's server, whether a file or a board gives it its calendar.
#pragma once

#include "tools/cli/commands.hpp"
#include "tools/kit/host/season_host.hpp"

namespace playproof {

using Planning = std::function<void(SeasonHost& host, Disk& disk, Moment now)>;

// Until SIGINT or SIGTERM. `plan` is called once before the start, and `replan` many times a
// second.
void serve_season(const Serving& command, TerminalGames& games,
                  const std::function<SecretKey()>& key, const Planning& plan,
                  const Planning& replan);

}  // namespace playproof
