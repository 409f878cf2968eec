#include "tools/kit/view/table_json.hpp"

#include "libverify/json/json_writer.hpp"
#include "tools/kit/view/grid.hpp"

namespace playproof {
namespace {

std::string zones_json(const std::vector<Zone>& zones, const Rules& rules) {
  JsonObject all;
  for (const Zone& zone : zones) {
    JsonObject one;
    one.json("cards",
             json_list(zone.cards, [&](Card card) { return json_text(rules.cards[card]); }));
    one.number("hidden", zone.hidden);
    if (zone.value) one.text("value", format_score(*zone.value));
    all.json(zone.name, one.close());
  }
  return all.close();
}

std::vector<Zone> read_zones(const Json& json, const Rules& rules) {
  std::vector<Zone> zones;
  for (const auto& [name, zone] : json.members()) {
    const Fields fields = zone.fields_among_others({"cards", "hidden", "value"});
    const auto cards = fields["cards"].cards(rules);
    const auto value = fields.find("value");
    zones.push_back({std::string(name),
                     {cards.begin(), cards.end()},
                     static_cast<std::size_t>(fields["hidden"].integer(0, 65535)),
                     value ? std::optional(value->score()) : std::nullopt});
    // A screen works out what a pile would become, which must not overflow.
    constexpr Score kLargest = Score{1} << 120;
    if (zones.back().value > kLargest || zones.back().value.value_or(0) < -kLargest)
      value->refuse("{place} is out of range");
  }
  return zones;
}

}  // namespace

std::string table_json(const Table& table, const Rules& rules) {
  JsonObject facts;
  for (const auto& [name, value] : table.facts) facts.text(name, value);
  JsonObject object;
  object.json("shared", zones_json(table.shared, rules));
  object.json("seats",
              json_list(table.seats, [&](const auto& zones) { return zones_json(zones, rules); }));
  if (!table.previous.empty()) object.json("previous", zones_json(table.previous, rules));
  if (!table.grid.empty()) object.json("grid", grid_json(table.grid));
  return object.json("facts", facts.close()).close();
}

std::string moves_json(std::span<const Move> moves, const Rules& rules) {
  return json_list(moves, [&](Move move) { return json_text(rules.moves[move]); });
}

std::string played_json(std::span<const Played> moves, const Rules& rules) {
  return json_list(moves, [&](Played played) {
    JsonObject object;
    object.number("seat", played.seat + 1);
    if (played.move != Played::kWithheld) object.text("move", rules.moves[played.move]);
    return object.close();
  });
}

Table read_table(const Json& json, const Rules& rules) {
  const Fields fields = json.fields_among_others({"shared", "seats", "previous", "facts", "grid"});
  Table table;
  table.shared = read_zones(fields["shared"], rules);
  for (const Json& seat : fields["seats"].items()) table.seats.push_back(read_zones(seat, rules));
  if (const auto previous = fields.find("previous")) table.previous = read_zones(*previous, rules);
  if (const auto grid = fields.find("grid")) table.grid = read_grid(*grid);
  for (const auto& [name, value] : fields["facts"].members())
    table.facts[std::string(name)] = value.text();
  return table;
}

Move read_move(const Json& json, const Rules& rules) {
  const auto move = rules.moves.find(json.text());
  if (!move) json.refuse("{place} is no move of this game");
  return *move;
}

std::vector<Played> read_played(const Json& json, const Rules& rules, std::size_t seats) {
  std::vector<Played> moves;
  for (const Json& item : json.items()) {
    const Fields fields = item.fields_among_others({"seat", "move"});
    const auto seat =
        static_cast<std::size_t>(fields["seat"].integer(1, static_cast<std::int64_t>(seats)) - 1);
    const bool is_withheld = seat != 0 && !rules.open_moves && !fields.find("move");
    moves.push_back({seat, is_withheld ? Played::kWithheld : read_move(fields["move"], rules)});
  }
  return moves;
}

}  // namespace playproof
