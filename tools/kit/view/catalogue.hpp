// The games that a program was handed, as its users name and see them.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "tools/kit/view/blind_scale.hpp"
#include "tools/kit/view/look.hpp"

namespace playproof {

class ForeignFormat;

// A flag of `play` that stands for one option of one game.
struct OptionFlag {
  std::string flag;
  std::string option;
  Message help;
  std::optional<OptionValue> value;  // What a switch sets. Without it the flag takes a number.
  std::size_t most = 0;              // That number is from 1 to this.
};

// One step of what the page teaches in a first game.
struct Lesson {
  Message words;
  std::string picture;  // Lines of words, among which a card's name is drawn as that card.
};

struct GameEntry : GameLook {
  std::vector<Lesson> lessons;
  // `play` uses the first. The others are kept for their replays.
  std::vector<std::string> rule_sets;
  std::vector<OptionFlag> flags;
  const ForeignFormat* foreign_format = nullptr;  // What another program writes of this game.
  std::optional<BlindScale> blind_scale;          // For the certified wins of its current rules.
  std::string source;                             // Of rules from a file.
};

// A rule set's name without its version: "calc" for "calc-1".
std::string game_name_of(const Rules& rules);

class Catalogue {
 public:
  // Rule sets that no entry names get plain entries, one for each
  // game_name_of(), in which the last one registered is played. What an entry leaves empty gets a
  // plain default too.
  explicit Catalogue(const Registry& games, std::vector<GameEntry> entries = {});

  // Each file of rules has an entry of its own, even if another has its name. What was there stays
  // where it is. Throws Mistake.
  const Rules& add(Rules rules, GameEntry entry);
  // From now on rules_named() takes that path too.
  void name_by_file(const std::string& path, const Rules& rules) { files_[path] = &rules; }

  const Registry& games() const { return *games_; }
  const std::deque<GameEntry>& entries() const { return entries_; }
  const GameEntry& entry_for(const Rules& rules) const;
  const Rules& current_rules(const GameEntry& game) const;
  // Takes "calc" or "calc-1"; of several with one name, the last. Throws Mistake.
  const Rules& rules_named(std::string_view name) const;
  // Throws BadData.
  const Rules& rules_of(const Header& header) const;
  // "Blackjack (Rounds: 20)".
  Message title_of(const std::string& rules, const Options& options) const;
  std::unique_ptr<Look> make_look(const Header& header, const Voice& voice) const;
  // The voice, with the games' own translations into its language. This must outlive it.
  Voice with_translations(const Voice& voice) const;

 private:
  std::unique_ptr<Registry> games_;
  std::deque<GameEntry> entries_;
  std::map<std::string, const Rules*, std::less<>> files_;
};

// Of what run_cli() is given. Throws Mistake.
Catalogue authors_catalogue(const Registry& games, const std::vector<GameLook>& looks);

}  // namespace playproof
