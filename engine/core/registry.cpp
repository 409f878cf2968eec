#include <algorithm>
#include <utility>

#include "common/message.hpp"
#include "common/text.hpp"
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
  const auto require = [&](bool holds, const Message& otherwise) {
    if (!holds)
      throw Mistake(msg("in the rules {name}, {problem}", in_quotes(rules.name), otherwise));
  };
  const auto capital = [](char letter) { return letter >= 'A' && letter <= 'Z'; };
  // Only its digest tells one file's rules from another's of that name.
  const auto clashes = [&](const Rules& other) {
    return other.name == rules.name &&
           (other.pin == rules.pin || other.pin.empty() || rules.pin.empty());
  };
  require(is_word(rules.name), msg("the name must be 1 to 32 of a-z, 0-9, - and _"));
  require(std::ranges::none_of(rules_, clashes), msg("the name is taken"));
  require(
      !rules.code_word.empty() && rules.code_word.size() <= kMaxCodeWord &&
          std::ranges::all_of(rules.code_word, capital),
      msg("{field} must be 1 to 16 capital letters", rules.pin.empty() ? "code_word" : "codeWord"));
  require(
      rules.min_seats >= 1 && rules.min_seats <= rules.max_seats && rules.max_seats <= kMaxSeats,
      msg("a game has 1 to 16 seats"));
  require(rules.cards.size() <= 256, msg("a game has at most 256 kinds of card"));
  require(rules.start != nullptr, msg("{field} is missing", "start"));
  require(
      rules.ticks_per_second <= kMostTicksPerSecond &&
          (rules.ticks_per_second == 0 || rules.max_seats == 1),
      msg("a real-time game has one seat, and at most {most} ticks a second", kMostTicksPerSecond));
  for (const Bot& bot : rules.bots)
    require(is_word(bot.name) && bot.choose != nullptr, msg("a bot needs a name and a function"));
  const auto is_costly = [&](const std::string& bot) { return is_costly_bot(rules, bot); };
  require(!rules.certified || std::ranges::none_of(rules.certified->bots, is_costly),
          msg("the certified set-up may not have a costly bot"));
  rules.packed = rules.packed || rules.ticks_per_second > 0;
  return rules_.emplace_back(std::move(rules));
}

const Rules* Registry::find(std::string_view id) const {
  const auto found = std::ranges::find_if(rules_, [&](const Rules& rules) {
    return rules.pin.empty() ? rules.name == id : id.starts_with(rules.name) && rules.id() == id;
  });
  return found == rules_.end() ? nullptr : &*found;
}

}  // namespace playproof
