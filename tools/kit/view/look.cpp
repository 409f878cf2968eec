#include "tools/kit/view/look.hpp"

#include <algorithm>

#include "common/cat.hpp"
#include "common/text.hpp"
#include "engine/core/words.hpp"
#include "libverify/crypto/crypto.hpp"
#include "libverify/record/shape.hpp"
#include "tools/kit/view/columns.hpp"
#include "tools/kit/view/grid.hpp"

namespace playproof {
namespace {

std::string zone_text(const Look& look, const Zone& zone) {
  Message content = verbatim(look.cards(zone.cards));
  if (zone.hidden > 0 && zone.cards.empty()) {
    content = plural("{count} hidden card", "{count} hidden cards", zone.hidden);
  } else if (zone.hidden > 0) {
    content = plural("{cards} and {count} hidden card", "{cards} and {count} hidden cards",
                     zone.hidden, content);
  } else if (zone.cards.empty()) {
    return cat(zone.name, ": ", zone.value ? cat(*zone.value) : look.voice().say("empty"));
  }
  return cat(zone.name, ": ", look.voice().say(content), zone.value ? cat(" = ", *zone.value) : "");
}

std::string zones_text(const Look& look, const std::vector<Zone>& zones) {
  return join(zones, "; ", [&](const Zone& zone) { return zone_text(look, zone); });
}

// A line for each seat that has a zone. A game may list more or fewer seats than are taken.
std::vector<std::string> seat_lines(const Look& look, const Table& table) {
  const std::vector<Seat>& seats = look.header().seats;
  std::size_t name_width = 0;
  for (const Seat& seat : seats) name_width = std::max(name_width, width_of(seat.name));
  std::vector<std::string> lines;
  for (std::size_t seat = 0; seat < table.seats.size(); ++seat) {
    if (table.seats[seat].empty()) continue;
    lines.push_back(cat(align_right(cat(seat + 1), 3), ' ',
                        fit(seat < seats.size() ? seats[seat].name : "", name_width), "  ",
                        zones_text(look, table.seats[seat])));
  }
  return lines;
}

}  // namespace

std::vector<Played> as_seen_by(std::size_t viewer, std::span<const Played> moves,
                               const Rules& rules) {
  std::vector<Played> seen(moves.begin(), moves.end());
  for (Played& played : seen) {
    if (!rules.open_moves && played.seat != viewer) played.move = Played::kWithheld;
  }
  return seen;
}

std::string Look::card(Card number) const {
  return game().card ? game().card(number) : rules().cards[number];
}

std::string Look::cards(const std::vector<Card>& numbers) const {
  return join(numbers, " ", [&](Card number) { return card(number); });
}

std::string Look::key_of(Move move) const {
  const std::string& spelling = rules().moves[move];
  const bool is_real_time = rules().ticks_per_second > 0;
  if (is_real_time && move == 0) return {};
  if (const auto own = game().keys.find(spelling); own != game().keys.end()) return own->second;
  // Nobody can choose from a list in real time.
  const std::string usual = spelling.size() > 1 && is_key_name(spelling) ? spelling
                            : is_real_time && move < 10                  ? cat(move)
                                                                         : "";
  const auto has_it = [&](const auto& other) { return other.second == usual; };
  return std::ranges::any_of(game().keys, has_it) ? "" : usual;
}

std::string Look::describe(Played played) const {
  if (game().describe) return voice().say(game().describe(header(), played.seat, played.move));
  return cat(name(played.seat), ": ", rules().moves[played.move]);
}

std::string Look::describe_seen(Played played) const {
  return played.move == Played::kWithheld ? voice().say("{name} moved", name(played.seat))
                                          : describe(played);
}

std::vector<std::string> Look::table_lines(const Table& table) const {
  if (game().table) return game().table(header(), table);
  std::vector<std::string> lines = grid_lines(table.grid);
  if (const auto known = facts(table); !known.empty()) lines.push_back(join(known, "; "));
  for (const Zone& zone : table.shared) lines.push_back(zone_text(*this, zone));
  for (std::string& line : seat_lines(*this, table)) lines.push_back(std::move(line));
  if (!table.previous.empty())
    lines.push_back(voice().say("Last round: {cards}", zones_text(*this, table.previous)));
  return lines;
}

std::vector<std::string> Look::facts(const Table& table) const {
  std::vector<std::string> lines;
  lines.reserve(table.facts.size());
  for (const auto& [label, value] : table.facts) lines.push_back(cat(label, ": ", value));
  return lines;
}

std::string Look::news(const Table& after) const {
  return game().news ? voice().say(game().news(header(), after)) : "";
}

std::string Look::hint(const View& view) const {
  return voice().say("Moves: {moves}",
                     join(legal_moves(view), " ", [&](Move move) { return rules().moves[move]; }));
}

Score Look::score(const Table& table, std::size_t seat) const {
  if (seat >= table.seats.size()) return 0;
  for (const Zone& zone : table.seats[seat]) {
    if (zone.value) return *zone.value;
  }
  return 0;
}

Picture Look::picture(const Table& table, std::span<const Played> /*recent*/) const {
  Picture picture{join(facts(table), ", "), {}, table.grid};
  const auto add_place = [&](Picture::Place place, const std::vector<Zone>& zones) {
    for (const Zone& zone : zones)
      place.rows.push_back(
          {Picture::Row::Kind::kLaid, zone.name, zone.cards, zone.hidden, 0, zone.value});
    if (place.seat || !zones.empty()) picture.places.push_back(std::move(place));
  };
  add_place({.title = voice().say("Table")}, table.shared);
  // A game need not list the seats that hold no cards.
  for (std::size_t seat = 0; seat < header().seats.size(); ++seat)
    add_place({.seat = seat}, seat < table.seats.size() ? table.seats[seat] : std::vector<Zone>());
  add_place({.title = voice().say("The round just ended")}, table.previous);
  return picture;
}

std::vector<MoveOffer> Look::offers(const Table& /*table*/, std::size_t /*seat*/,
                                    const View& view) const {
  std::vector<MoveOffer> offers;
  for (const Move move : legal_moves(view)) offers.push_back({move, rules().moves[move]});
  return offers;
}

Move Look::parse_move(std::string_view typed) const {
  const auto own = game().parse_move ? game().parse_move(typed) : std::nullopt;
  if (own && *own < rules().moves.size()) return *own;
  if (const auto move = rules().moves.find(typed)) return *move;
  throw Mistake(msg("{typed} is not a move of this game", in_quotes(typed)));
}

std::string key_ending(const std::array<std::uint8_t, 32>& key) {
  const std::string text = PublicKey{.bytes = key}.text();
  return text.substr(text.size() - 12);
}

std::string option_text(const OptionValue& value) {
  if (const auto* list = std::get_if<std::vector<std::int64_t>>(&value))
    return cat('[', join(*list, " "), ']');
  const auto* whole = std::get_if<std::int64_t>(&value);
  return whole != nullptr ? cat(*whole) : std::get<std::string>(value);
}

Message digest_words(std::string_view rules) {
  const std::string_view digest = digest_in_id(rules);
  return digest.empty() ? Message() : msg("digest {digest}", digest.substr(0, kShownDigest));
}

Message rules_words(const std::string& rules, const Options& options) {
  std::vector<Message> spelled;
  if (const Message digest = digest_words(rules)) spelled.push_back(digest);
  for (const auto& [name, value] : options) {
    // The names that most games would give their options.
    const Message option = name == "rounds"    ? msg("rounds")
                           : name == "shuffle" ? msg("shuffle")
                                               : verbatim(name);
    spelled.push_back(list_of({option, verbatim(option_text(value))}, " "));
  }
  return spelled.empty() ? verbatim(rules)
                         : msg("{game} ({settings})", name_in_id(rules), list_of(spelled));
}

}  // namespace playproof
