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
  return std::ranges::find(game.rule_sets, rules.id()) != game.rule_sets.end();
}

// Puts each rule set that no entry names into the entry of its game, which is added if need be.
void place_other_rules(const Registry& games, std::deque<GameEntry>& entries) {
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
  if (rules.ticks_per_second > 0) return msg("a game in real time");
  if (rules.min_seats == rules.max_seats)
    return plural("a game for {count} seat", "a game for {count} seats", rules.max_seats);
  return msg("a game for {fewest} to {most} seats", rules.min_seats, rules.max_seats);
}

void fill_in(GameEntry& game, const Rules& rules) {
  if (!game.title) game.title = verbatim(game.game);
  if (!game.manual.empty() && !game.manual.ends_with('\n')) game.manual += '\n';
  if (!game.summary) game.summary = plain_summary(rules);
}

}  // namespace

std::string game_name_of(const Rules& rules) {
  const std::size_t dash = rules.name.find_last_not_of("0123456789");
  const bool has_version = dash != std::string::npos && dash > 0 && rules.name[dash] == '-' &&
                           dash + 1 < rules.name.size();
  return has_version ? rules.name.substr(0, dash) : rules.name;
}

Catalogue::Catalogue(const Registry& games, std::vector<GameEntry> entries)
    : games_(std::make_unique<Registry>(games)),
      entries_(std::make_move_iterator(entries.begin()), std::make_move_iterator(entries.end())) {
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
    fill_in(game, current_rules(game));
  }
}

const Rules& Catalogue::add(Rules rules, GameEntry entry) {
  const Rules& added = games_->add(std::move(rules));
  entry.game = game_name_of(added);
  entry.rule_sets = {added.id()};
  fill_in(entries_.emplace_back(std::move(entry)), added);
  return added;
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
  if (const auto file = files_.find(name); file != files_.end()) return *file->second;
  const std::string wanted = lower_ascii(name);
  for (std::size_t index = entries_.size(); index-- > 0;) {
    const Rules& rules = current_rules(entries_[index]);
    if (lower_ascii(entries_[index].game) == wanted || rules.name == wanted) return rules;
  }
  if (const Rules* rules = games_->find(wanted)) return *rules;
  if (wanted.ends_with(".js"))
    throw Mistake(msg("{name} is a file; give it with --rules", in_quotes(name)));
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
  if (const Message digest = digest_words(rules)) settings.push_back(digest);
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

Catalogue authors_catalogue(const Registry& games, const std::vector<GameLook>& looks) {
  const Catalogue plain(games);
  std::vector entries(plain.entries().begin(), plain.entries().end());
  if (entries.empty()) throw Mistake(msg("run_cli was given no game; add one to the Registry"));
  for (const GameLook& look : looks) {
    const auto entry = std::ranges::find(entries, look.game, &GameEntry::game);
    if (entry == entries.end()) {
      throw Mistake(msg("run_cli was given a look for {game}, but the games are {games}",
                        in_quotes(look.game),
                        join(entries, ", ", [](const GameEntry& each) { return each.game; })));
    }
    for (const auto& translation : look.translations) {
      if (std::ranges::count(translated_languages(), translation.first, &Language::code) == 0)
        throw Mistake(
            msg("run_cli was given translations for {language}, but the languages are {others}",
                in_quotes(translation.first), language_codes(", ")));
    }
    static_cast<GameLook&>(*entry) = look;
  }
  return Catalogue(games, std::move(entries));
}

}  // namespace playproof
