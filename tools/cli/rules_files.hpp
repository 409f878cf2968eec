// Files of rules in JavaScript, as the user names them and as a season keeps them. All of these
// throw CommandError.
#pragma once

#include "tools/kit/host/ledger.hpp"
#include "tools/terminal/games.hpp"

namespace playproof {

// Loads what each --rules names, wherever it stands, and gives the other arguments.
std::vector<char*> take_rules_flags(const std::vector<char*>& arguments, TerminalGames& games);
const Rules& load_rules_file(const std::string& path, TerminalGames& games);
// Those that the text of an event file or a season file names, which then go by those paths.
void load_rules_named_in(const std::string& text, const std::string& event_file,
                         TerminalGames& games);

// A season's store keeps the rules of all its events, whatever becomes of their files.
void store_rules(Disk& disk, std::span<const Manifest> events, const Catalogue& games);
void load_stored_rules(Disk& disk, TerminalGames& games);
// Those beside a season's logs, which a lost or older store lacks.
void load_published_rules(const std::string& folder, TerminalGames& games);
// Writes those of the events that have opened beside the logs, if they are not there.
void publish_rules(const std::string& folder, std::span<const Manifest> opened,
                   const Catalogue& games);

}  // namespace playproof
