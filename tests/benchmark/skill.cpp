// How often skill decides a week and a season, with three attempts a week.
#include <benchmark/benchmark.h>

#include "libverify/event/season_audit.hpp"
#include "playproof/match.hpp"
#include "tests/support/games.hpp"

namespace playproof::bench {
namespace {

// Seeded games of the certified set-up, from which the weeks draw theirs.
std::vector<LogLine> attempts_of(const std::string& bot, std::size_t games) {
  const Rules& rules = test::rules();
  Header header{.rules = rules.name, .options = rules.certified->options, .shuffle_order = true};
  header.seats = {{"Member", Seat::Kind::kBot, bot}};
  for (const std::string& rival : rules.certified->bots)
    header.seats.push_back({"Bot", Seat::Kind::kBot, rival});
  std::vector<LogLine> lines;
  for (std::size_t game = 0; game < games; ++game) {
    header.deal = SharedDeal{cat("skill of ", bot, ' ', game)};
    Match match(rules, header);
    match.play_bots();
    lines.push_back({.kind = LogLine::Kind::kGame,
                     .ending = match.finish(0).ending,
                     .winners = match.winners()});
  }
  return lines;
}

class League {
 public:
  League(std::size_t members, Scoring scoring) : manifest_{.scoring = scoring} {
    for (std::size_t member = 0; member < members; ++member)
      manifest_.entrants.push_back({cat(member), "", KeyBytes{static_cast<std::uint8_t>(member)}});
  }

  // How often the one search-1 has more points than every greedy-1.
  double percent_won(int weeks) {
    constexpr int kSeasons = 10'000;
    int won = 0;
    for (int season = 0; season < kSeasons; ++season) {
      std::vector<std::uint64_t> points(manifest_.entrants.size());
      for (int week = 0; week < weeks; ++week) add_week(points);
      won += points[0] > *std::max_element(points.begin() + 1, points.end()) ? 1 : 0;
    }
    return 100.0 * won / kSeasons;
  }

 private:
  void add_week(std::vector<std::uint64_t>& points) {
    static std::vector<LogLine> searching = attempts_of("search-1", 2000);
    static std::vector<LogLine> greedy = attempts_of("greedy-1", 50'000);
    Standings standings(manifest_);
    for (const Entrant& member : manifest_.entrants) {
      std::vector<LogLine>& pool = member.name == "0" ? searching : greedy;
      for (int attempt = 0; attempt < 3; ++attempt) {
        LogLine& line = pool[random_.below(static_cast<std::uint32_t>(pool.size()))];
        line.player = member;
        standings.add(line);
      }
    }
    const std::vector<Standing> rows = standings.ranked();
    const std::vector<std::size_t> ranks = ranks_of(rows, manifest_.scoring);
    for (std::size_t place = 0; place < rows.size(); ++place)
      points[rows[place].key->front()] += points_for(ranks[place]);
  }

  Manifest manifest_;
  Random random_{Seed{}, Random::Purpose::kBot, 0};
};

void skill(benchmark::State& state) {
  while (state.KeepRunning()) {
    for (const Scoring scoring : {Scoring::kWins, Scoring::kBestWin, Scoring::kBest}) {
      state.counters[cat("weeks_", scoring_name(scoring))] = League(2, scoring).percent_won(1);
      state.counters[cat("seasons_", scoring_name(scoring))] = League(30, scoring).percent_won(4);
    }
  }
}

BENCHMARK(skill)->Iterations(1)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace playproof::bench
