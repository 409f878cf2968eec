// A season of 100,000 games: what a restart and a quick audit cost.
#include <csignal>

#include <fstream>
#include "common/text.hpp"
#include "tests/benchmark/floor.hpp"
#include "tests/benchmark/players.hpp"
#include "tests/support/season_logs.hpp"
#include "tools/posix/files/files.hpp"
#include "tools/posix/files/input.hpp"
#include "tools/posix/store/host_folder.hpp"

namespace playproof::bench {
namespace {

constexpr std::int64_t kSeasonGames = 100'000;

// Writes its logs and its file, and returns the last log's closing line, which it leaves out.
std::string write_long_season(const std::string& folder, std::int64_t events) {
  make_folder(folder + "/logs");
  Manifest manifest = test::first_of_season();
  manifest.attempts = 0;
  std::vector<std::string> planned;
  for (std::int64_t position = 1;; ++position) {
    planned.push_back(JsonObject()
                          .text("name", manifest.name)
                          .text("rules", manifest.rules)
                          .text("opens", format_time(manifest.season->opens))
                          .text("closes", format_time(manifest.season->closes))
                          .close());
    test::SeasonLog log(manifest);
    for (std::int64_t game = 0; game < kSeasonGames / events; ++game) log.play("Sample A", 1);
    log.close(position == events);
    const std::span whole(log.lines);
    write_file(HostFolder::of_season(folder).log(position),
               join(whole.first(whole.size() - (position == events ? 1 : 0)), "\n") + '\n');
    if (position == events) {
      write_file(folder + ".json",
                 cat(R"({"name": "Sample Cup", "events": [)", join(planned, ","), "]}"));
      return log.lines.back() + '\n';
    }
    manifest = log.next();
  }
}

double seconds_to_serve(const std::string& folder) {
  write_file(scratch("out"), "");
  const auto start = Clock::now();
  const Process server({"season", "run", folder + ".json", "--key", folder + ".key", "--out",
                        folder, "--http", "127.0.0.1:0"});
  await_address();
  const double seconds = seconds_since(start);
  ::kill(server.id(), SIGTERM);
  server.wait();
  return seconds;
}

void long_season(benchmark::State& state) {
  const Floor floor;
  const std::string folder = scratch(cat("season-of-", state.range(0)));
  test::key_of(100).save(folder + ".key");
  const std::string closing = write_long_season(folder, state.range(0));
  while (state.KeepRunning()) {
    state.counters["from_logs_s"] = seconds_to_serve(folder);
    const double restart = seconds_to_serve(folder);
    std::ofstream(HostFolder::of_season(folder).log(state.range(0)), std::ios::app) << closing;
    const double audit = Process({"audit", "--season", folder}).wait().seconds;
    const double before = floor.seconds();
    const double quick =
        Process({"audit", "--season", "--quick", "--jobs", "1", folder}).wait().seconds;
    state.counters["quick_checks_a_game"] = quick / kSeasonGames / ((before + floor.seconds()) / 2);
    state.counters["restart_s"] = restart;
    state.counters["audit_s"] = audit;
    state.counters["restarts_an_audit"] = audit / restart;
  }
}

// For tests/pages/benchmark_page.py, into the folder that PLAYPROOF_KEEP names.
void write_season_to_keep(benchmark::State& state) {
  const char* kept = std::getenv("PLAYPROOF_KEEP");
  while (state.KeepRunning()) {
    if (kept == nullptr) continue;
    test::key_of(100).save(cat(kept, "/season.key"));
    write_long_season(cat(kept, "/season"), 10);
  }
}

BENCHMARK(write_season_to_keep)->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK(long_season)->Arg(10)->Arg(1)->Iterations(1)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace playproof::bench
