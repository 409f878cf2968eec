// What the sandbox adds to a tournament of programs.
#include <benchmark/benchmark.h>

#include <filesystem>
#include <fstream>

#include "common/cat.hpp"
#include "tests/benchmark/process.hpp"

namespace playproof::bench {
namespace {

void write_contest(std::int64_t games) {
  std::string entrants;
  for (const char* name : {"a", "b", "c", "d"}) {
    std::filesystem::create_directories(scratch(name));
    std::filesystem::copy_file(PLAYPROOF_SOURCE "/samples/bot.py", scratch(cat(name, "/bot.py")),
                               std::filesystem::copy_options::skip_existing);
    entrants += cat(entrants.empty() ? "" : ",", R"({"name": ")", name,
                    R"(", "seat": "exec:/usr/bin/python3 )", name, R"(/bot.py"})");
  }
  std::ofstream(scratch("contest.json")) << cat(R"({"name": "Cup", "rules": "calc", "games": )",
                                                games, R"(, "entrants": [)", entrants, "]}");
}

double contest_seconds(bool has_sandbox) {
  std::filesystem::remove(scratch("contest.jsonl"));
  std::vector<std::string> arguments{"tournament", scratch("contest.json"),
                                     "--key",      organiser_key(),
                                     "--out",      scratch("contest.jsonl")};
  if (!has_sandbox) arguments.emplace_back("--no-sandbox");
  return Process(arguments).wait().seconds;
}

// In the order with, without, without, with, so that a drift in the machine's speed cancels.
void sandbox_tournament(benchmark::State& state) {
  write_contest(state.range(0));
  while (state.KeepRunning()) {
    const double first = contest_seconds(true);
    const double without = contest_seconds(false) + contest_seconds(false);
    const double with = first + contest_seconds(true);
    state.SetIterationTime(with / 2);
    state.counters["times_no_sandbox"] = with / without;
  }
}
BENCHMARK(sandbox_tournament)
    ->Arg(24)
    ->Arg(1000)
    ->Iterations(1)
    ->Repetitions(5)
    ->UseManualTime()
    ->Unit(benchmark::kSecond);

}  // namespace
}  // namespace playproof::bench
