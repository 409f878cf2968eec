#include "tools/games/fingerprints.hpp"

#include "common/cat.hpp"
#include "engine/core/bots.hpp"
#include "libverify/record/bytes.hpp"
#include "playproof/match.hpp"

namespace playproof {
namespace {

constexpr std::size_t kGames = 10'000;
constexpr std::size_t kCostlyGames = 20;
constexpr std::size_t kGamesWithTables = 100;

// Remote players compare tables whole, so these are frozen too.
void add_table(ByteWriter& out, const Table& table) {
  auto places = table.seats;
  places.insert(places.end(), {table.shared, table.previous});
  for (const auto& zones : places) {
    for (const Zone& zone : zones) {
      out.text(cat(zone.name, ' ', join(zone.cards, ","), ' ', zone.hidden, ' ',
                   zone.value ? cat(*zone.value) : ""));
    }
  }
  for (const auto& [name, value] : table.facts) out.text(cat(name, '=', value));
}

Options options_of(const Rules& rules, std::size_t game) {
  Options options = rules.certified ? rules.certified->options : Options();
  if (game % 4 == 3 && rules.name == "blackjack-1") options.emplace("shuffle", "classic");
  if (game % 4 >= 2 && rules.name == "calc-original-1")
    options.emplace("ai_seats", std::vector<std::int64_t>{2});
  return options;
}

std::string fingerprint(const Rules& rules, const Bot& bot) {
  Hasher hash("fingerprint");
  const bool is_costly = bot.costly;
  for (std::size_t game = 0; game < (is_costly ? kCostlyGames : kGames); ++game) {
    Header header{.rules = rules.name,
                  .options = options_of(rules, game),
                  .shuffle_order = game % 2 == 1,
                  .deal = SharedDeal{cat(game)}};
    header.seats.assign(rules.min_seats + game % (rules.max_seats - rules.min_seats + 1),
                        {"Bot", Seat::Kind::kBot, bot.name});
    // Against its like it gathers cards for long, and every one of its moves takes milliseconds.
    for (std::size_t seat = 0; is_costly && seat < header.seats.size(); ++seat) {
      if (seat != game % header.seats.size())
        header.seats[seat].bot = quick_bots(rules).back().name;
    }
    Match match(rules, header);
    ByteWriter out;
    while (!match.game().over()) {
      if (game < kGamesWithTables) add_table(out, match.game().table(match.game().turn()));
      const Move move = match.play_bot();
      out.number(move);
      out.text(rules.moves[move]);
    }
    out.text(cat(join(match.scores(), ","), ' ', join(match.winners(), ",")));
    hash.add(out.bytes());
  }
  return to_hex(hash.digest());
}

}  // namespace

std::string builtin_fingerprints() {
  std::string lines;
  for (const Rules& rules : builtin_games().all()) {
    for (const Bot& bot : rules.bots)
      lines += cat(rules.name, ' ', bot.name, ' ', fingerprint(rules, bot), '\n');
  }
  return lines;
}

}  // namespace playproof
