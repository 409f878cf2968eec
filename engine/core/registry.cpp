#include <algorithm>
#include <utility>

#include "common/cat.hpp"
#include "engine/core/bots.hpp"
#include "engine/core/words.hpp"
#include "playproof/game.hpp"

namespace playproof {

const Bot* Rules::find_bot(std::string_view bot_name) const {
  const auto found =
      std::ranges::find_if(bots, [&](const Bot& bot) { return bot.name == bot_name; });
  return found == bots.end() ? nullptr : &*found;
}

const Rules& Registry::add(Rules rules) {
  const auto require = [&](bool holds, std::string_view what) {
    if (!holds) throw std::invalid_argument(cat("rules \"", rules.name, "\": ", what));
  };
  const auto capital = [](char letter) { return letter >= 'A' && letter <= 'Z'; };
  require(is_word(rules.name), "a name is 1 to 32 of a-z, 0-9, - and _");
  require(find(rules.name) == nullptr, "the name is taken");
  require(!rules.code_word.empty() && rules.code_word.size() <= kMaxCodeWord &&
              std::ranges::all_of(rules.code_word, capital),
          "code_word is 1 to 16 capital letters");
  require(
      rules.min_seats >= 1 && rules.min_seats <= rules.max_seats && rules.max_seats <= kMaxSeats,
      "a game has 1 to 16 seats");
  require(rules.cards.size() <= 256, "a game has at most 256 kinds of card");
  require(rules.start != nullptr, "start is not set");
  for (const Bot& bot : rules.bots) {
    require(is_word(bot.name) && bot.choose != nullptr, "a bot needs a name and a function");
  }
  const auto is_costly = [&](const std::string& bot) { return is_costly_bot(rules, bot); };
  require(!rules.certified || std::ranges::none_of(rules.certified->bots, is_costly),
          "the certified set-up may not have a costly bot");
  return rules_.emplace_back(std::move(rules));
}

const Rules* Registry::find(std::string_view name) const {
  const auto found = std::ranges::find(rules_, name, &Rules::name);
  return found == rules_.end() ? nullptr : &*found;
}

}  // namespace playproof
