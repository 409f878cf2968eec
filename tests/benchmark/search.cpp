// How strong `search-1` is, and what it costs.
#include <benchmark/benchmark.h>

#include <chrono>

#include "common/cat.hpp"
#include "playproof/match.hpp"

namespace playproof {
namespace {

void search_against_three_greedy(benchmark::State& state) {
  using Clock = std::chrono::steady_clock;
  const Rules& rules = *builtin_games().find("calc-1");
  Header header{.rules = rules.name, .shuffle_order = true};
  double wins = 0;
  double moves = 0;
  std::chrono::duration<double, std::milli> thinking{};
  std::size_t game = 0;
  for ([[maybe_unused]] const auto run : state) {
    const std::size_t seat = game % 4;
    header.deal = SharedDeal{cat("search benchmark ", game++)};
    header.seats.assign(4, {"Bot", Seat::Kind::kBot, "greedy-1"});
    header.seats[seat].bot = "search-1";
    Match match(rules, header);
    const auto start = Clock::now();
    for (; !match.game().over(); match.play_bot()) moves += match.game().turn() == seat ? 1 : 0;
    thinking += Clock::now() - start;
    wins += match.game().won(seat) ? 1 : 0;
  }
  state.counters["win_percent"] = 100 * wins / static_cast<double>(game);
  state.counters["ms_a_move"] = thinking.count() / moves;
}
BENCHMARK(search_against_three_greedy)->Iterations(2000)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace playproof
