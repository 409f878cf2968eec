// A thousand players at once on loopback, each moving once a second.
#include <benchmark/benchmark.h>

#include <csignal>
#include <mutex>
#include <thread>

#include "common/text.hpp"
#include "tests/benchmark/process.hpp"
#include "tools/posix/input.hpp"
#include "tools/posix/line_socket.hpp"

namespace playproof::bench {
namespace {

using std::chrono::milliseconds;
using Next = RemoteSeat::Next;

constexpr int kPlayers = 1000;
constexpr int kSeconds = 30;

// From signing a move to having checked the answer. A game's last answer waits for the disk.
std::vector<double> play_until(Clock::time_point next_move, Clock::time_point end,
                               const Address& address, const PublicKey& referee) {
  std::vector<double> replies;
  const SecretKey key = SecretKey::generate();
  Random unused(Seed{}, Random::Purpose::kBot, 0);
  while (next_move < end) {
    RemoteSeat seat(builtin_games(), key, "Sample", referee);
    LineSocket socket(address);
    socket.converse(seat);
    socket.send(seat.join());
    socket.converse(seat);
    socket.send(seat.ready());
    for (bool over = socket.converse(seat) == Next::kConclude; !over && next_move < end;
         next_move += milliseconds(1000)) {
      const Move move = seat.event().rules().bots.back().choose(seat.view(), unused);
      std::this_thread::sleep_until(next_move);
      const auto sent = Clock::now();
      socket.send(seat.move(move));
      over = socket.converse(seat) == Next::kConclude;
      replies.push_back(seconds_since(sent) * 1000);
    }
  }
  return replies;
}

Address await_address() {
  for (int tries = 0; tries < 1000; ++tries) {
    const std::string out = read_small_file(scratch("out"));
    if (out.ends_with('\n'))
      return Address::parse(std::string(trim(out).substr(out.rfind(' ') + 1)));
    std::this_thread::sleep_for(milliseconds(10));
  }
  throw std::runtime_error("the referee did not start");
}

void referee_load(benchmark::State& state) {
  raise_open_file_limit();
  write_file(scratch("weekly.json"), R"({"name": "Benchmark", "rules": "calc-1"})");
  const PublicKey key = PublicKey::parse(read_small_file(organiser_key() + ".pub"));
  while (state.KeepRunning()) {
    const Process referee({"referee", scratch("weekly.json"), "--key", organiser_key(), "--out",
                           scratch("weekly.jsonl"), "--resume", "--listen", "127.0.0.1:0",
                           "--max-per-address", "4096", "--games-per-minute", "100000"});
    const Address address = await_address();
    const auto start = Clock::now() + milliseconds(3000);
    std::mutex mutex;
    std::vector<double> replies;
    double failures = 0;
    std::vector<std::jthread> players(kPlayers);
    for (int player = 0; player < kPlayers; ++player) {
      players[player] = std::jthread([&, player] {
        try {
          const auto own = play_until(start + milliseconds(player * 1000 / kPlayers),
                                      start + milliseconds(kSeconds * 1000), address, key);
          const std::scoped_lock lock(mutex);
          replies.insert(replies.end(), own.begin(), own.end());
        } catch (const std::exception&) {
          const std::scoped_lock lock(mutex);
          ++failures;
        }
      });
    }
    players.clear();
    ::kill(referee.id(), SIGTERM);
    state.counters["peak_mib"] = referee.wait().peak_mib;
    std::ranges::sort(replies);
    state.counters["moves"] = static_cast<double>(replies.size());
    state.counters["failed_players"] = failures;
    state.counters["median_ms"] = replies.at(replies.size() / 2);
    state.counters["p99_ms"] = replies.at(replies.size() * 99 / 100);
  }
}

BENCHMARK(referee_load)->Iterations(1)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace playproof::bench
