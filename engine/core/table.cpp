#include "engine/core/table.hpp"

#include <algorithm>

#include "common/message.hpp"

namespace playproof {

std::vector<Move> legal_moves(const View& view) {
  MoveList moves;
  view.legal_moves(moves);
  return {moves.begin(), moves.end()};
}

const Zone& zone_named(const std::vector<Zone>& zones, std::string_view name) {
  const auto found = std::ranges::find(zones, name, &Zone::name);
  if (found == zones.end())
    throw WithMessage<std::out_of_range>(msg("the table has no {zone}", name));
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

}  // namespace playproof
