#include "tools/games/look.hpp"

#include <algorithm>

#include "engine/core/cat.hpp"
#include "libverify/record/text.hpp"

namespace playproof {

std::string Look::cards(const std::vector<Card>& numbers) const {
  return join(numbers, " ", [&](Card number) { return card(number); });
}

std::string Look::describe(Played played) const {
  return cat(name(played.seat), ": ", rules_->moves[played.move]);
}

std::vector<std::string> Look::table_lines(const Table& table) const {
  std::vector<std::string> lines;
  const auto add = [&](const std::string& owner, const std::vector<Zone>& zones) {
    for (const Zone& zone : zones) {
      lines.push_back(cat(owner, zone.name, ": ", cards(zone.cards),
                          zone.hidden > 0 ? cat(" (", zone.hidden, " hidden)") : "",
                          zone.value ? cat(" = ", *zone.value) : ""));
    }
  };
  add("", table.shared);
  for (std::size_t seat = 0; seat < table.seats.size(); ++seat)
    add(name(seat) + ", ", table.seats[seat]);
  for (const auto& [label, value] : table.facts) lines.push_back(cat(label, ": ", value));
  return lines;
}

std::string Look::hint(const View& view) const {
  return cat("Moves: ",
             join(legal_moves(view), " ", [&](Move move) { return rules_->moves[move]; }));
}

Move Look::parse_move(std::string_view typed) const {
  if (const auto move = rules_->moves.find(typed)) return *move;
  throw std::invalid_argument(cat(in_quotes(typed), " is not a move of this game"));
}

std::vector<Move> legal_moves(const View& view) {
  MoveList moves;
  view.legal_moves(moves);
  return {moves.begin(), moves.end()};
}

const Zone& zone_named(const std::vector<Zone>& zones, std::string_view name) {
  const auto found = std::ranges::find(zones, name, &Zone::name);
  if (found == zones.end()) throw std::out_of_range(cat("the table has no ", name));
  return *found;
}

std::string fact(const Table& table, const std::string& name) {
  const auto found = table.facts.find(name);
  return found == table.facts.end() ? std::string() : found->second;
}

std::int64_t number_fact(const Table& table, const std::string& name) {
  return static_cast<std::int64_t>(
      std::clamp<Score>(parse_score(fact(table, name)).value_or(0), -INT32_MAX, INT32_MAX));
}

std::string option_text(const OptionValue& value) {
  if (const auto* list = std::get_if<std::vector<std::int64_t>>(&value))
    return cat('[', join(*list, " "), ']');
  const auto* whole = std::get_if<std::int64_t>(&value);
  return whole != nullptr ? cat(*whole) : std::get<std::string>(value);
}

}  // namespace playproof
