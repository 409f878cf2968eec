// Checks the fingerprints and the corpus's codes. It needs only the engine, the way from a code to
// its verdict, and C libraries, so it can be built for any CPU and standard library.
#include <cstdio>
#include <fstream>
#include <sstream>

#include "common/cat.hpp"
#include "libverify/record/bytes.hpp"
#include "playproof/match.hpp"

namespace playproof {
namespace {

constexpr std::size_t kGames = 10'000;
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
  if (game % 4 == 3 && rules.name == "blackjack-1") options["shuffle"] = "classic";
  if (game % 4 >= 2 && rules.name == "calc-original-1")
    options["ai_seats"] = std::vector<std::int64_t>{2};
  return options;
}

std::string fingerprint(const Rules& rules, const Bot& bot) {
  Hasher hash("fingerprint");
  for (std::size_t game = 0; game < kGames; ++game) {
    Header header{.rules = rules.name,
                  .options = options_of(rules, game),
                  .shuffle_order = game % 2 == 1,
                  .deal = SharedDeal{cat(game)}};
    header.seats.assign(rules.min_seats + game % (rules.max_seats - rules.min_seats + 1),
                        {"Bot", Seat::Kind::kBot, bot.name});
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

int check(const std::string& corpus) {
  int passed = 0;
  int failed = 0;
  const auto expect = [&](bool holds, const std::string& what) {
    ++(holds ? passed : failed);
    if (!holds) std::printf("differs from the corpus: %s\n", what.c_str());
  };

  std::ostringstream frozen;
  frozen << std::ifstream(corpus + "/fingerprints.txt").rdbuf();
  for (const Rules& rules : builtin_games().all()) {
    for (const Bot& bot : rules.bots) {
      const std::string line = cat(rules.name, ' ', bot.name, ' ', fingerprint(rules, bot));
      expect(frozen.str().find(line) != std::string::npos, line);
    }
  }
  expect(std::ranges::count(frozen.str(), '\n') == passed + failed,
         "the number of rule sets and bots");

  std::ifstream codes(corpus + "/codes.txt");
  expect(codes.is_open(), "codes.txt is missing");
  for (std::string label, verdict, reason, code; codes >> label >> verdict >> reason >> code;) {
    const Report report = verify_code(code, builtin_games());
    expect(to_string(report.verdict) == verdict && report.reason == reason,
           cat(label, " is ", to_string(report.verdict), ' ', report.reason));
  }
  std::printf("corpus: %d passed, %d failed\n", passed, failed);
  return failed == 0 ? 0 : 1;
}

}  // namespace
}  // namespace playproof

int main(int argc, char** argv) {
  try {
    return playproof::check(argc == 2 ? argv[1] : "tests/corpus");
  } catch (const std::exception& error) {
    std::puts(error.what());
    return 1;
  }
}
