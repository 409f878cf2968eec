#include "tests/support/script_games.hpp"

#include <cstdlib>
#include "tools/games/builtin.hpp"
#include "tools/kit/script/script.hpp"
#include "tools/posix/files/input.hpp"
#include "tools/posix/process/node_engine.hpp"

namespace playproof::test {

Catalogue& script_games() {
  static Catalogue games(builtin_games(), builtin_entries());
  return games;
}

const Rules& load(const std::string& source) {
  static const std::string runner =
      read_bytes(PLAYPROOF_SOURCE "/build/script/runner.js", kMostRulesBytes);
  static const auto engine = make_node_engine(runner);
  const Rules& rules = load_rules(script_games(), engine, source);
  // Node.js must end before the statics that watch it, which its start has just made.
  [[maybe_unused]] static const int registered = std::atexit([] { engine->start_afresh(); });
  return rules;
}

}  // namespace playproof::test
