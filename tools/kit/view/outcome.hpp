// How a game ended, as the verifier sees the record that it left.
#pragma once

#include <string>
#include <vector>

#include "playproof/verify.hpp"
#include "tools/kit/view/catalogue.hpp"

namespace playproof {

struct Outcome {
  Report report;
  std::string file;  // Empty if it could be saved nowhere.
  std::string code;
  Message caution;  // For a game that will not wait.
  std::optional<Rarity> rarity;

  bool ended() const { return report.record && report.record->ending; }
};

// Empty if it earns none. A casual game is not replayed for that, since its bots may be costly.
std::string code_for(const Record& record, const Registry& games);
Outcome outcome_of(const Record& record, const Catalogue& catalogue, std::string file,
                   const Policy& policy = {});

// A high-score game of one seat is neither won nor lost.
inline bool has_only_score(const Report& report) {
  return report.high_score && report.scores.size() == 1 && !report.won();
}
// What goes before a code.
Message code_words(const Report& report);

// What there is to say about a seat besides its score.
Message remark_on(const Report& report, std::size_t seat);
// Each seat's score, and who won or gave up.
std::vector<std::string> result_lines(const Report& report, const Voice& voice);
// Each score worked out step by step, if the look can.
std::vector<std::string> working_lines(const Report& report, const Look& look);
// Why a game has no code.
Message why_no_code(const Report& report, const Rules& rules);

}  // namespace playproof
