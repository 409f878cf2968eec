// A file of rules for a test to vary.
#pragma once

#include "common/cat.hpp"
#include "tools/kit/view/catalogue.hpp"

namespace playproof::test {

// The built-in games, and those that load() adds, which run in a real Node.js.
Catalogue& script_games();
const Rules& load(const std::string& source);

constexpr int kLineOfMembers = 9;

// Three moves, each worth a point. `members` replace those of their names.
inline std::string counting_rules(std::string_view members = "") {
  return cat(R"(const usual = {
  name: "count-1", codeWord: "COUNT", moves: ["go"],
  start: () => ({ count: 0 }),
  play(state) { state.count++; },
  over: (state) => state.count >= 3,
  score: (state) => state.count,
  view: (state) => ({ facts: state }) };
export default { ...usual,
)",
             members, "\n};\n");
}

// Ten ticks a second, each worth a point, and "push" worth a thousand.
inline std::string ticking_rules(int ticks) {
  return counting_rules(
      cat(R"(moves: ["none", "push"], ticksPerSecond: 10, start: () => ({ count: 0, pushes: 0 }),
    play(state, move) { state.count++; if (move === "push") state.pushes++; },
    score: (state) => state.count + 1000 * state.pushes, over: (state) => state.count >= )",
          ticks, ','));
}

}  // namespace playproof::test
