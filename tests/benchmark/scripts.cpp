// A thread of long tile games, against their moves in QuickJS with nothing of ours around it.
#include <benchmark/benchmark.h>

#include <fstream>

#include "common/cat.hpp"
#include "libverify/code/code.hpp"
#include "libverify/record/canonical.hpp"
#include "libverify/record/deal.hpp"
#include "tests/benchmark/process.hpp"
#include "tools/posix/files/files.hpp"

namespace playproof::bench {
namespace {

constexpr int kScriptCodes = 1000;

// The corpus's long game is on a shared deal, so any key can sign it as its own.
void write_script_thread(const std::string& corpus) {
  std::string line;
  std::getline(std::ifstream(corpus + "/codes.txt"), line);
  Code code = read_code(line);
  Record record = decode(code.record);
  std::string thread;
  for (int copy = 0; copy < kScriptCodes; ++copy) {
    const SecretKey key = SecretKey::generate();
    record.header.player_key = key.public_key();
    seal(record, key);
    code.record = encode(record);
    thread += write_code(code) + '\n';
  }
  write_file(scratch("scripts.txt"), thread);
  Random random(derive_seed(record.header, {}), Random::Purpose::kDraw, 0);
  std::vector<std::uint32_t> words(2 * record.moves.size() + 16);
  for (std::uint32_t& word : words) word = random.word();
  write_file(
      scratch("bare.json"),
      cat(R"({"games":)", kScriptCodes, R"(,"score":)", record.ending->scores[0], R"(,"moves":[)",
          join(record.moves, ","), R"(],"words":[)", join(words, ","), "]}"));
}

void script_thread(benchmark::State& state) {
  const std::string corpus = PLAYPROOF_SOURCE "/tests/corpus/rules";
  write_script_thread(corpus);
  const std::string bare = cat("node '" PLAYPROOF_SOURCE "/tests/benchmark/bare-quickjs.mjs' '",
                               corpus, "/merge.js' '", scratch("bare.json"), '\'');
  while (state.KeepRunning()) {
    const auto start = Clock::now();
    if (std::system(bare.c_str()) != 0) throw std::runtime_error("bare QuickJS failed");
    const double floor = seconds_since(start);
    const double ours =
        Process({"verify", scratch("scripts.txt"), "--jobs", "1", "--rules", corpus + "/merge.js"})
            .wait()
            .seconds;
    state.SetIterationTime(ours);
    state.counters["times_bare"] = ours / floor;
  }
}

BENCHMARK(script_thread)->Iterations(1)->Repetitions(3)->UseManualTime()->Unit(benchmark::kSecond);

}  // namespace
}  // namespace playproof::bench
