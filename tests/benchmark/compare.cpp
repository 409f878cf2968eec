// How often `bot compare` errs, and how many games its pairing saves. The games are seeded.
#include <benchmark/benchmark.h>

#include "common/cat.hpp"
#include "tools/kit/host/trial.hpp"
#include "tools/kit/report/paired_wins.hpp"

namespace playproof {
namespace {

// The usual bot, but for one move in `Odds`, which is random.
template <std::size_t Odds>
Move careless_greedy(const View& view, Random& random) {
  static const Bot greedy = *builtin_games().find("calc-1")->find_bot("greedy-1");
  static const Bot careless = random_bot();
  return (random.below(Odds) == 0 ? careless : greedy).choose(view, random);
}

void add_pair(PairedWins& wins, const std::string& seed, const Bot& first, const Bot& second) {
  const Trial trial = Trial::drawn(*builtin_games().find("calc-1"), seed, wins.games() + 1);
  wins.add(trial.play(first, 0).won, trial.play(second, 1).won);
}

PairedWins until_clear(const std::string& seed, const Bot& first, const Bot& second) {
  PairedWins wins;
  while (wins.games() < 20'000 && (wins.games() % 20 != 0 || !wins.estimate().is_clear()))
    add_pair(wins, seed, first, second);
  return wins;
}

void compare_equals(benchmark::State& state) {
  const Bot bot{"careless", careless_greedy<10>};
  double called = 0;
  std::size_t run = 0;
  for ([[maybe_unused]] const auto each : state)
    called += until_clear(cat("equals ", ++run), bot, bot).estimate().better() ? 1 : 0;
  state.counters["called_better"] = called;
}
BENCHMARK(compare_equals)->Iterations(200)->Unit(benchmark::kMillisecond);

// The true difference is taken from a million other pairs.
void compare_unequals(benchmark::State& state) {
  const Bot first = *builtin_games().find("calc-1")->find_bot("greedy-1");
  const Bot second{"careless", careless_greedy<10>};
  PairedWins truth;
  while (truth.games() < 1'000'000) add_pair(truth, "truth", first, second);
  const double difference = truth.estimate().difference;
  std::size_t run = 0;
  for ([[maybe_unused]] const auto each : state) {
    const PairedWins wins = until_clear(cat("unequals ", ++run), first, second);
    const PairedWins::Estimate estimate = wins.estimate();
    state.counters["covered"] += estimate.low <= difference && difference <= estimate.high ? 1 : 0;
    state.counters["found"] += estimate.better() == 0U ? 1 : 0;
    state.counters["mean_games"] +=
        static_cast<double>(wins.games()) / static_cast<double>(state.max_iterations);
  }
  state.counters["true_points"] = 100 * difference;
  state.counters["unpaired_times"] =
      static_cast<double>(truth.unpaired_games().value()) / static_cast<double>(truth.games());
}
BENCHMARK(compare_unequals)->Iterations(1000)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace playproof
