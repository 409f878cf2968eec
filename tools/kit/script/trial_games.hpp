// `rules --check`: seeded random games, each played twice.
#pragma once

#include "tools/kit/script/script.hpp"

namespace playproof::script {

struct TrialResult {
  std::size_t games = 0;
  std::size_t moves = 0;
  std::size_t longest = 0;
  Score lowest = 0;
  Score highest = 0;
  std::size_t wins = 0;
  std::optional<RulesFailed> failure;  // In the last of the games.
};

TrialResult try_rules(const std::shared_ptr<const Script>& script, const Rules& rules);

}  // namespace playproof::script
