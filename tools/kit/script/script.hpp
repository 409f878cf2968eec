// An author's file of rules, as ordinary Rules.
#pragma once

#include <memory>

#include "tools/kit/script/engine.hpp"
#include "tools/kit/script/messages.hpp"
#include "tools/kit/view/catalogue.hpp"

namespace playproof {

constexpr std::size_t kMostRulesBytes = std::size_t{1} << 20;

// Adds the game that the file's bytes hold, unless it is there already. Throws Mistake, which names
// the line but not the file.
const Rules& load_rules(Catalogue& catalogue, const std::shared_ptr<ScriptEngine>& engine,
                        std::string_view bytes);

inline bool is_rules_file(std::string_view path) {
  return path.ends_with(".js") || path.ends_with(".mjs");
}

// "snake-1.DIGEST.js", with as much of the digest as is shown.
std::string rules_file_name(std::string_view id);

namespace script {

class Script {
 public:
  // Throws Mistake.
  Script(std::shared_ptr<ScriptEngine> engine, std::string_view bytes);

  ScriptEngine& engine() const { return *engine_; }
  const Description& description() const { return description_; }
  // Without a BOM or CRLF, so that a checkout on Windows is the same game.
  const std::string& source() const { return source_; }
  // The state before any game, which load() makes again once the engine has lost it.
  std::uint64_t loaded() const { return loaded_; }
  Description load() const;

 private:
  std::shared_ptr<ScriptEngine> engine_;
  std::string source_;
  std::uint64_t loaded_;
  Description description_;
};

// What a view does to the game is undone, but for `rules --check`, which looks for just that.
enum class Views : std::uint8_t { kUndone, kKept };

// Every member of the game may throw RulesFailed.
std::unique_ptr<Game> start_game(std::shared_ptr<const Script> script, const Random& random,
                                 Views views = Views::kUndone);

}  // namespace script
}  // namespace playproof
