// The standings' intervals, and the sequential test of `bot compare`.
#include "tools/kit/report/intervals.hpp"

#include <nlohmann/json.hpp>

#include "tests/support/logs.hpp"
#include "tests/support/sandbox.hpp"
#include "tools/kit/report/paired_wins.hpp"

namespace playproof::test {
namespace {

TEST(WinRate, IsWilsonsInterval) {
  const WinRate rate = win_rate({.games = 100, .wins = 50});
  EXPECT_NEAR(rate.low, 0.4038, 0.0001);
  EXPECT_NEAR(rate.high, 0.5962, 0.0001);
  EXPECT_NEAR(win_rate({.games = 10, .wins = 0}).high, 0.2775, 0.0001);
}

Audit blank_audit(std::size_t table) {
  Manifest manifest = sample_manifest(false);
  manifest.table = table;
  manifest.entrants.resize(table, {});
  if (table == 1) {
    manifest.rules = "blackjack-1";
    manifest.scoring = Scoring::kMean;
    manifest.entrants[0].bot = "basic-1";
  }
  return {.event = Event(manifest, builtin_games())};
}

// `scores` gives each game's, by entrant.
void play_games(Audit& audit, int games, const std::function<std::vector<Score>()>& scores) {
  Standings standings(audit.event->manifest());
  std::vector<std::size_t> entrants{0, 1, 2, 3};
  entrants.resize(audit.event->manifest().table);
  for (int game = 0; game < games; ++game)
    standings.add({.entrants = entrants, .ending = Ending{.scores = scores()}});
  audit.standings = standings.ranked();
  audit.forms = standings.forms();
}

TEST(MeritInterval, OfAMeanIsStudents) {
  Audit audit = blank_audit(1);
  Score score = 0;
  play_games(audit, 10, [&] { return std::vector<Score>{++score}; });
  EXPECT_NEAR(merit_interval(audit, 0)->low, 3.334, 0.01);
  EXPECT_NEAR(merit_interval(audit, 0)->high, 7.666, 0.01);
  play_games(audit, 9, [&] { return std::vector<Score>{++score}; });
  EXPECT_FALSE(merit_interval(audit, 0));
}

TEST(MeritInterval, OfPointsHoldsTheTruthAndSeldomPartsEquals) {
  Random random(seed_of(1), Random::Purpose::kBot, 0);
  Audit audit = blank_audit(2);
  constexpr int kEvents = 1000;
  for (const std::size_t percent : {50, 80, 97}) {
    for (const int games : {6, 60}) {
      int covered = 0;
      int parted = 0;
      for (int event = 0; event < kEvents; ++event) {
        play_games(audit, games,
                   [&] { return std::vector<Score>{random.below(100) < percent ? 2 : 0, 1}; });
        const Interval interval = *merit_interval(audit, audit.standings[0].name == "A" ? 0 : 1);
        const double truth = games * static_cast<double>(percent) / 100;
        covered += interval.low <= truth && truth <= interval.high ? 1 : 0;
        parted += *is_apart_from_next(audit, 0) ? 1 : 0;
      }
      EXPECT_GE(covered, 930) << percent << ' ' << games;
      if (percent == 50) {
        EXPECT_LE(parted, 70) << games;
      }
      if (percent > 50 && games == 60) {
        EXPECT_GE(parted, 980) << percent;
      }
    }
  }
}

TEST(Neighbours, AreApartWhenTheirDifferenceIsClearThoughTheirIntervalsOverlap) {
  Random random(seed_of(2), Random::Purpose::kBot, 0);
  Audit audit = blank_audit(4);
  const auto draw = [&](Score lead) { return lead + static_cast<Score>(random.below(1000)); };
  int despite_overlap = 0;
  int equals_parted = 0;
  for (int event = 0; event < 1000; ++event) {
    play_games(audit, 100, [&] { return std::vector{draw(150), draw(0), draw(-150), draw(-150)}; });
    const bool overlap = merit_interval(audit, 0)->low < merit_interval(audit, 1)->high;
    despite_overlap += overlap && *is_apart_from_next(audit, 0) ? 1 : 0;
    play_games(audit, 100, [&] { return std::vector{draw(0), draw(0), draw(-400), draw(-400)}; });
    equals_parted += *is_apart_from_next(audit, 0) ? 1 : 0;
  }
  EXPECT_GT(despite_overlap, 100);
  // One in twenty, as a 95% interval promises.
  EXPECT_GT(equals_parted, 25);
  EXPECT_LT(equals_parted, 70);
}

class StandingsOfALog : public Sandbox {
 protected:
  nlohmann::json audited(std::size_t entrants, std::uint64_t games) {
    Manifest manifest = sample_manifest(false);
    while (manifest.entrants.size() < entrants)
      manifest.entrants.push_back({cat('E', manifest.entrants.size()), "greedy-1"});
    manifest.games = games;
    const Organiser organiser(manifest);
    write("log", text_of(organiser.closed(organiser.open_log())));
    return ok("playproof audit log --json").object()["standings"];
  }
};

TEST_F(StandingsOfALog, HeadToHeadFollowsFromItsGames) {
  const nlohmann::json standings = audited(4, 200);
  std::map<std::string, int> ahead;
  for (const nlohmann::json& game : ok("playproof games log --json").objects()) {
    for (std::size_t pair = 0; pair < 16; ++pair) {
      const auto score = [&](std::size_t seat) {
        return parse_score(game["scores"][seat].get<std::string>());
      };
      ahead[game["names"][pair / 4].dump() + game["names"][pair % 4].dump()] +=
          score(pair / 4) > score(pair % 4) ? 1 : 0;
    }
  }
  for (const nlohmann::json& row : standings) {
    EXPECT_LT(row["points_low"], row["points"]);
    EXPECT_GT(row["points_high"], row["points"]);
    ASSERT_EQ(row["head_to_head"].size(), 3U);
    for (const nlohmann::json& rival : row["head_to_head"]) {
      const int won = ahead[row["name"].dump() + rival["name"].dump()];
      const int lost = ahead[rival["name"].dump() + row["name"].dump()];
      EXPECT_EQ(rival, (nlohmann::json{{"name", rival["name"]},
                                       {"ahead", won},
                                       {"level", 200 - won - lost},
                                       {"behind", lost}}));
    }
  }
  // Three copies of one bot, and a weaker one.
  EXPECT_EQ(join(standings, " ", [](const auto& row) { return row["apart_from_next"].dump(); }),
            "false false true null");
  const std::string text = ok("playproof audit log").out;
  EXPECT_THAT(text,
              ::testing::ContainsRegex("neighbours apart: [A-C] and [A-C]; [A-C] and [A-C]\\."));
  EXPECT_THAT(text, ::testing::ContainsRegex("4  D +[0-4][0-9]% +[0-4][0-9]% +[0-4][0-9]%\n"));
}

TEST_F(StandingsOfALog, HeadToHeadEndsAt64Entrants) {
  EXPECT_EQ(audited(64, 64)[0]["head_to_head"].size(), 63U);
  EXPECT_THAT(ok("playproof audit log").out, HasSubstr("vs 64"));
  EXPECT_FALSE(audited(65, 65)[0].contains("head_to_head"));
}

struct Simulated {
  int first_better = 0;
  int second_better = 0;
  int covered = 0;
};

// Chances are in thousandths: that the first alone wins a deal, and the second alone. It looks as
// often as `bot compare` at first, and less often later to stay quick.
Simulated simulate(int runs, std::size_t first, std::size_t second, std::uint64_t most_games) {
  Random random(seed_of(first * 1000 + second), Random::Purpose::kBot, 0);
  const double truth = (static_cast<double>(first) - static_cast<double>(second)) / 1000;
  Simulated result;
  for (int run = 0; run < runs; ++run) {
    PairedWins wins;
    PairedWins::Estimate estimate;
    while (!estimate.is_clear() && wins.games() < most_games) {
      for (std::uint64_t left = std::max<std::uint64_t>(20, wins.games() / 20); left > 0; --left) {
        const std::size_t draw = random.below(1000);
        wins.add(draw < first, draw >= 1000 - second);
      }
      estimate = wins.estimate();
    }
    result.first_better += estimate.better() == 0U ? 1 : 0;
    result.second_better += estimate.better() == 1U ? 1 : 0;
    result.covered += estimate.low <= truth && truth <= estimate.high ? 1 : 0;
  }
  return result;
}

TEST(PairedWinsSimulated, OneOfTwoEqualsIsCalledBetterAtMostOnceInTwenty) {
  for (const std::size_t alone : {20, 250}) {
    const Simulated result = simulate(400, alone, alone, 5000);
    EXPECT_LE(result.first_better + result.second_better, 20) << alone;
  }
}

TEST(PairedWinsSimulated, TheIntervalHoldsAfterStoppingAndTheBetterBotIsFound) {
  for (const auto& [first, second] :
       {std::pair(200, 150), std::pair(60, 10), std::pair(600, 100)}) {
    const Simulated result = simulate(400, first, second, 20'000);
    EXPECT_GE(result.covered, 380) << first;
    EXPECT_GE(result.first_better, 396) << first;
  }
  EXPECT_GE(simulate(100, 150, 200, 20'000).second_better, 99);
}

TEST(PairedWinsSimulated, PairingSavesNothingWhereTheDealDecidesNothing) {
  PairedWins independent;
  PairedWins alike;
  for (int game = 0; game < 400; ++game) {
    independent.add(game % 2 == 0, game % 4 < 2);
    alike.add(game < 200, game >= 20 && game < 220);
  }
  EXPECT_EQ(independent.unpaired_games(), 400U);
  EXPECT_EQ(alike.unpaired_games(), 2000U);
}

}  // namespace
}  // namespace playproof::test
