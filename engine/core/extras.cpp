#include "engine/core/extras.hpp"

#include "common/text.hpp"

namespace playproof {

Message broken_rule(const View& view, Move move) {
  const auto* worded = dynamic_cast<const WordedView*>(&view);
  return worded != nullptr ? worded->broken_rule(move) : verbatim(view.why_illegal(move));
}

Message options_problem(const Rules& rules, const Options& options, std::size_t seats) {
  if (rules.check_options == nullptr) {
    if (options.empty()) return {};
    return msg("there is no option {name}", in_quotes(options.begin()->first));
  }
  // The public function decides, because a program may copy built-in rules and replace it.
  std::string problem = rules.check_options(options, seats);
  if (problem.empty()) return {};
  if (rules.extras != nullptr && rules.extras->options_problem != nullptr) {
    if (Message worded = rules.extras->options_problem(options, seats)) return worded;
  }
  return verbatim(std::move(problem));
}

bool can_rebuild_views(const Rules& rules) {
  return rules.extras != nullptr && rules.extras->view_of != nullptr;
}

bool is_costly_bot(const Rules& rules, std::string_view bot) {
  return rules.extras != nullptr && !bot.empty() && rules.extras->costly_bot == bot;
}

std::vector<Bot> quick_bots(const Rules& rules) {
  std::vector<Bot> bots = rules.bots;
  std::erase_if(bots, [&](const Bot& bot) { return is_costly_bot(rules, bot.name); });
  return bots;
}

}  // namespace playproof
