// The audit against its floor, a bare signature check: in parts, and as a whole process.
#include <benchmark/benchmark.h>

#include <filesystem>
#include <fstream>

#include "common/cat.hpp"
#include "libverify/event/auditor.hpp"
#include "libverify/json/record_json.hpp"
#include "libverify/record/canonical.hpp"
#include "playproof/match.hpp"
#include "tests/benchmark/floor.hpp"
#include "tools/posix/files/files.hpp"

namespace playproof::bench {
namespace {

std::string log_of(std::int64_t games) {
  std::string log = scratch(cat(games, ".jsonl"));
  if (std::filesystem::exists(log)) return log;
  write_file(scratch("event.json"),
             cat(R"({"name": "Benchmark", "rules": "calc-1", "games": )", games, R"(, "entrants": [
      {"name": "A", "seat": "bot:greedy-1"}, {"name": "B", "seat": "bot:greedy-1"},
      {"name": "C", "seat": "bot:greedy-1"}, {"name": "D", "seat": "bot:random-1"}]})"));
  Process({"tournament", scratch("event.json"), "--key", organiser_key(), "--out", log}).wait();
  return log;
}

struct Sample {
  static constexpr std::size_t kGames = 1000;
  std::vector<std::string> lines;
  std::vector<Record> records;
  std::optional<Auditor> auditor;

  Sample() {
    std::ifstream log(log_of(kGames));
    std::string line;
    std::getline(log, line);
    auditor.emplace(line, 1, builtin_games());
    while (lines.size() < kGames && std::getline(log, line)) {
      const JsonDocument document(lines.emplace_back(line));
      records.push_back(read_record(document.root(), builtin_games()));
    }
  }
};

const Sample& sample() {
  static const Sample games;
  return games;
}

template <typename Step>
void for_each_game(benchmark::State& state, const Step& step) {
  const Sample& games = sample();
  for (std::size_t number = 0; state.KeepRunning(); ++number) {
    benchmark::DoNotOptimize(
        step(games.lines[number % Sample::kGames], games.records[number % Sample::kGames]));
  }
}

void parts_signature_floor(benchmark::State& state) {
  const Floor floor;
  for (std::size_t number = 0; state.KeepRunning(); ++number) floor.check(number);
}

void parts_read_json(benchmark::State& state) {
  for_each_game(state, [](const std::string& line, const Record&) {
    const JsonDocument document(line);
    return read_record(document.root(), builtin_games());
  });
}

void parts_encode_and_hash(benchmark::State& state) {
  for_each_game(state,
                [](const std::string&, const Record& record) { return seal_digest(record); });
}

void parts_deal(benchmark::State& state) {
  for_each_game(state, [](const std::string&, const Record& record) {
    return Match(sample().auditor->event()->rules(), record.header, record.ending->secret).seed();
  });
}

void parts_deal_and_play(benchmark::State& state) {
  double moves = 0;
  for_each_game(state, [&](const std::string&, const Record& record) {
    Match match(sample().auditor->event()->rules(), record.header, record.ending->secret);
    match.play_bots();
    return moves += static_cast<double>(match.record().moves.size());
  });
  state.counters["moves"] = {moves, benchmark::Counter::kAvgIterations};
}

void parts_all_but_the_seal(benchmark::State& state) {
  for_each_game(state, [](const std::string& line, const Record&) {
    return check_line(line, 1, sample().auditor->event(), builtin_games(), Seals::kAssumed).slot;
  });
}

// The floor is timed just before and after each run, since a shared machine's speed drifts.
void audit_process(benchmark::State& state) {
  const Floor floor;
  const std::string log = log_of(state.range(0));
  while (state.KeepRunning()) {
    double peak_mib = 0;
    const auto seconds_of = [&](const char* jobs, bool quick) {
      std::vector<std::string> arguments{"audit", log, "--jobs", jobs};
      if (quick) arguments.emplace_back("--quick");
      const Usage usage = Process(arguments).wait();
      peak_mib = std::max(peak_mib, usage.peak_mib);
      return usage.seconds;
    };
    for (const bool quick : {false, true}) {
      const double before = floor.seconds();
      const double one = seconds_of("1", quick);
      const double signature = (before + floor.seconds()) / 2;
      const double two = seconds_of("2", quick);
      const double game = one / static_cast<double>(state.range(0));
      const std::string kind = quick ? "quick_" : "full_";
      state.counters[kind + "game_us"] = game * 1e6;
      state.counters[kind + "times_floor"] = game / signature;
      state.counters[kind + "two_thread_gain"] = one / two;
      if (quick) continue;
      state.SetIterationTime(one);
      state.counters["floor_us"] = signature * 1e6;
    }
    state.counters["peak_mib"] = peak_mib;
  }
}

// A batch of small events, as an organiser of many has them.
void audit_folder(benchmark::State& state) {
  const std::string folder = scratch("small-logs");
  std::filesystem::create_directory(folder);
  for (int copy = 0; copy < 2000; ++copy) {
    std::filesystem::copy_file(log_of(24), cat(folder, '/', copy, ".jsonl"),
                               std::filesystem::copy_options::skip_existing);
  }
  while (state.KeepRunning()) {
    const double one = Process({"audit", folder, "--problems", "--jobs", "1"}).wait().seconds;
    const double two = Process({"audit", folder, "--problems", "--jobs", "2"}).wait().seconds;
    state.SetIterationTime(one);
    state.counters["two_thread_gain"] = one / two;
  }
}

BENCHMARK(audit_folder)->Iterations(1)->Repetitions(5)->UseManualTime()->Unit(benchmark::kSecond);
BENCHMARK(audit_process)
    ->Arg(100'000)
    ->Iterations(1)
    ->Repetitions(5)
    ->UseManualTime()
    ->Unit(benchmark::kSecond);
BENCHMARK(audit_process)->Arg(1'000'000)->Iterations(1)->UseManualTime()->Unit(benchmark::kSecond);
BENCHMARK(parts_signature_floor);
BENCHMARK(parts_read_json);
BENCHMARK(parts_encode_and_hash);
BENCHMARK(parts_deal);
BENCHMARK(parts_deal_and_play);
BENCHMARK(parts_all_but_the_seal);

}  // namespace
}  // namespace playproof::bench
