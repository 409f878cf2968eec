// The games that this user has saved.
#pragma once

#include "tools/kit/view/summary.hpp"
#include "tools/terminal/screens.hpp"

namespace playproof {

// "2026-12-25 12:00  Calc, certified: won with 24".
std::string line_for(const GameSummary& game, const Catalogue& catalogue);

// Lists them under the user's figures, and shows their replays. Returns one to go on with.
std::optional<GameToResume> browse_my_games(Screen& screen, const TerminalGames& games,
                                            const PublicKey& key);

}  // namespace playproof
