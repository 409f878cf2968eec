// What --json prints, one object a line. docs/commands.md lists the fields.
#pragma once

#include <string>

#include "libverify/event/auditor.hpp"
#include "libverify/event/season_audit.hpp"
#include "tools/kit/report/paired_wins.hpp"
#include "tools/kit/report/survey.hpp"
#include "tools/kit/view/outcome.hpp"
#include "tools/kit/view/review.hpp"
#include "tools/kit/view/seats.hpp"
#include "tools/kit/view/summary.hpp"

namespace playproof {

std::string verify_json(const Checked& item);
// A review needs its game's rules.
std::string replay_json(const Checked& item, const Review* review, const Rules* rules);
std::string games_json(std::size_t number, const std::string& source, const GameSummary& game);
std::string code_json(const std::string& source, const Report& report, const Report& certified);
std::string board_json(const Leaderboard::Board& board, std::size_t number);
std::string audit_json(const std::string& source, const Audit& audit);
std::string season_json(const SeasonAudit& season);
std::string bot_check_json(const std::string& rules, const Forfeit* forfeit,
                           const std::optional<Digest>& files);
std::string bot_compare_json(const std::string& rules, const PairedWins& wins,
                             const std::array<std::uint64_t, 2>& forfeits);
std::string play_json(const Outcome& outcome);
std::string key_json(const PublicKey& key, const std::string& file, const std::string& public_file,
                     bool made);
std::string web_json(const std::string& file);
std::string rules_json(const Rules& rules, std::string_view game, std::string_view text);

}  // namespace playproof
