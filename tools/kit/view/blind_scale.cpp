#include "tools/kit/view/blind_scale.hpp"

#include "tools/kit/view/catalogue.hpp"

namespace playproof {
namespace {

// Most wins are found in the first few lines, so it is read as far as needed and not at the start.
std::optional<std::uint32_t> look_up(Score score, std::string_view table) {
  const auto take_number = [&](char end) {
    const std::string_view digits = table.substr(0, table.find(end));
    table.remove_prefix(digits.size() + 1);
    return parse_score(digits).value();
  };
  while (!table.empty()) {
    const Score highest = take_number(' ');
    const Score one_in = take_number('\n');
    if (score <= highest) return static_cast<std::uint32_t>(one_in);
  }
  return std::nullopt;
}

}  // namespace

Message Rarity::cell() const {
  return one_in ? msg("1 in {number}", *one_in) : msg("not once in a million");
}

Message Rarity::words() const {
  if (!one_in) {
    return msg(
        "Playing blind, {strategy} wins with this score or more not once in a million games.",
        scale->strategy);
  }
  return msg("Playing blind, {strategy} wins with this score or more about once in {number} games.",
             scale->strategy, *one_in);
}

std::optional<Rarity> rarity_of(const Report& report, const Catalogue& catalogue) {
  const bool is_sound = report.verdict == Verdict::kValid || report.verdict == Verdict::kUntrusted;
  if (!is_sound || !report.attributed || report.assurance != Assurance::kSelfSigned ||
      !report.record->header.certified || !report.won())
    return std::nullopt;
  const Rules& rules = catalogue.rules_of(report.record->header);
  const GameEntry& game = catalogue.entry_for(rules);
  if (!game.blind_scale || &rules != &catalogue.current_rules(game)) return std::nullopt;
  return Rarity{&*game.blind_scale, look_up(report.scores[*report.seat], game.blind_scale->table)};
}

}  // namespace playproof
