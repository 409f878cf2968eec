// Rosters and event files, as the command line names them. All of these throw CommandError.
#pragma once

#include <string>

#include "tools/kit/event/event_file.hpp"

namespace playproof {

Roster load_roster(const std::string& path, const Catalogue& catalogue);
TournamentFile load_tournament_file(const std::string& path, const Catalogue& catalogue);
Manifest load_referee_file(const std::string& path, const Catalogue& catalogue);

}  // namespace playproof
