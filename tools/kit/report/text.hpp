// Verdicts as plain text, for a reader who knows no cryptography.
#pragma once

#include <functional>
#include <string>

#include "libverify/event/auditor.hpp"
#include "tools/kit/report/document.hpp"
#include "tools/kit/view/review.hpp"

namespace playproof {

struct TextStyle {
  Voice voice;
  bool colours = false;
  bool wraps = false;  // In a pipe a field stays on one line, so that it can be searched for.
  std::function<std::string(std::int64_t)> local_time;

  Phrasing phrasing() const { return {.voice = &voice, .time = local_time}; }
};

// Each gives whole lines. They are printable, but for the escape sequences of the colours.
std::string document_text(const Document& document, const TextStyle& style);
std::string item_text(const Listed& listed, const TextStyle& style);
std::string board_text(const Leaderboard::Board& board, const TextStyle& style);
std::string review_text(const Review& review, const TextStyle& style);
std::string audit_text(const std::string& source, const Audit& audit, const TextStyle& style);
std::string season_text(const std::string& source, const SeasonAudit& season,
                        const TextStyle& style);
// For the organiser who has just closed the log.
std::string closed_event_text(const std::string& log, const Audit& audit, const TextStyle& style);

// Why a leaderboard leaves the item out.
Message why_not_ranked(const Checked& item);

}  // namespace playproof
