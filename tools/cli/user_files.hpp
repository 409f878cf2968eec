// Rosters and event files, as the command line names them. All of these throw CommandError.
#pragma once

#include <optional>
#include <string>

#include "tools/kit/host/event_file.hpp"
#include "tools/kit/host/season_file.hpp"
#include "tools/kit/scan/roster.hpp"
#include "tools/terminal/games.hpp"

namespace playproof {

TournamentFile load_tournament_file(const std::string& path, TerminalGames& catalogue);
// `encoding` is that of the roster that the file names.
Manifest load_referee_file(const std::string& path, TerminalGames& catalogue,
                           const std::string& encoding);
SeasonPlan load_season_file(const std::string& path, TerminalGames& catalogue);
// A roster in which keys may be left out.
RosterFile load_members(const std::string& path, const Catalogue& catalogue,
                        const std::string& encoding);

}  // namespace playproof
