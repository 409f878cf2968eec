#include "tools/kit/view/catalogue.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "common/cat.hpp"
#include "common/text.hpp"
#include "libverify/record/shape.hpp"
#include "tools/kit/view/languages.hpp"

namespace playproof {
namespace {

bool names(const GameEntry& game, const Rules& rules) {
  return std::ranges::find(game.rule_sets, rules.name) != game.rule_sets.end();
}

// Puts each rule set that no entry names into the entry of its game, which is added if need be.
void place_other_rules(const Registry& games, std::vector<GameEntry>& entries) {
  for (const Rules& rules : games.all()) {
    const std::string name = game_name_of(rules);
    const auto takes_it = [&](const GameEntry& game) {
      return game.game == name || names(game, rules);
    };
    if (std::ranges::none_of(entries, takes_it)) entries.emplace_back().game = name;
  }
  // Newest first, since an entry plays its first.
  for (std::size_t index = games.all().size(); index-- > 0;) {
    const Rules* rules = &games.all()[index];
    if (std::ranges::any_of(entries, [&](const GameEntry& game) { return names(game, *rules); }))
      continue;
    std::ranges::find(entries, game_name_of(*rules), &GameEntry::game)
        ->rule_sets.push_back(rules->name);
  }
}

Message plain_summary(const Rules& rules) {
  if (rules.min_seats == rules.max_seats)
    return plural("a game for {count} seat", "a game for {count} seats", rules.max_seats);
  return msg("a game for {fewest} to {most} seats", rules.min_seats, rules.max_seats);
}

}  // namespace

std::string game_name_of(const Rules& rules) {
  const std::size_t dash = rules.name.find_last_not_of("0123456789");
  const bool has_version = dash != std::string::npos && dash > 0 && rules.name[dash] == '-' &&
                           dash + 1 < rules.name.size();
  return has_version ? rules.name.substr(0, dash) : rules.name;
}

Catalogue::Catalogue(const Registry& games, std::vector<GameEntry> entries)
    : games_(&games), entries_(std::move(entries)) {
  for (GameEntry& game : entries_) {
    for (const std::string& name : game.rule_sets) {
      const Rules* rules = games.find(name);
      if (rules == nullptr)
        throw std::invalid_argument(cat("the rules ", in_quotes(name), " are not registered"));
      if (game.game.empty()) game.game = game_name_of(*rules);
    }
  }
  place_other_rules(games, entries_);
  for (GameEntry& game : entries_) {
    if (game.rule_sets.empty())
      throw std::invalid_argument(cat("the game ", in_quotes(game.game), " has no rules"));
    if (!game.title) game.title = verbatim(game.game);
    if (!game.manual.empty() && !game.manual.ends_with('\n')) game.manual += '\n';
    if (!game.summary) game.summary = plain_summary(current_rules(game));
  }
}

const GameEntry& Catalogue::entry_for(const Rules& rules) const {
  for (const GameEntry& game : entries_) {
    if (names(game, rules)) return game;
  }
  throw std::logic_error(cat("the rules ", in_quotes(rules.name), " are not in the catalogue"));
}

const Rules& Catalogue::current_rules(const GameEntry& game) const {
  return find_rules(*games_, game.rule_sets.at(0));
}

const Rules& Catalogue::rules_named(std::string_view name) const {
  const std::string wanted = lower_ascii(name);
  for (const GameEntry& game : entries_) {
    if (lower_ascii(game.game) == wanted) return current_rules(game);
  }
  if (const Rules* rules = games_->find(wanted)) return *rules;
  throw Mistake(msg("there is no game {name}; the games are {games}", in_quotes(name),
                    join(entries_, ", ", [](const GameEntry& game) { return game.game; })));
}

const Rules& Catalogue::rules_of(const Header& header) const {
  return find_rules(*games_, header.rules);
}

Message Catalogue::title_of(const std::string& rules, const Options& options) const {
  const Rules& known = *games_->find(rules);
  const GameEntry& game = entry_for(known);
  std::vector<Message> settings;
  if (&known != &current_rules(game)) settings.push_back(verbatim(rules));
  for (const auto& [name, value] : options) {
    const auto setting = std::ranges::find(game.settings, name, &Setting::option);
    settings.push_back(msg("{option}: {value}",
                           setting != game.settings.end() ? setting->label : Wording(name),
                           option_text(value)));
  }
  if (settings.empty()) return game.title;
  return msg("{game} ({settings})", game.title, list_of(settings));
}

std::unique_ptr<Look> Catalogue::make_look(const Header& header, const Voice& voice) const {
  const Rules& rules = rules_of(header);
  const GameEntry& game = entry_for(rules);
  Sitting sitting{&game, &rules, header, &voice};
  if (game.make_look) return game.make_look(std::move(sitting));
  return std::make_unique<Look>(std::move(sitting));
}

Voice Catalogue::with_translations(const Voice& voice) const {
  Voice fuller = voice;
  for (const GameEntry& game : entries_) {
    const auto own = game.translations.find(language_of(voice));
    if (own == game.translations.end()) continue;
    fuller = fuller.preferring([&words = own->second](std::string_view english, auto /*count*/) {
      const auto found = words.find(std::string(english));
      return found == words.end() ? std::nullopt : std::optional<std::string_view>(found->second);
    });
  }
  return fuller;
}

}  // namespace playproof
