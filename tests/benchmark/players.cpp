#include "tests/benchmark/players.hpp"

#include <csignal>
#include <mutex>
#include <thread>

#include "common/text.hpp"
#include "tools/posix/files/input.hpp"

namespace playproof::bench {

using std::chrono::milliseconds;

void Pace::move(const std::function<void()>& exchange) {
  std::this_thread::sleep_until(next_move_);
  const auto sent = Clock::now();
  exchange();
  replies_ms_.push_back(seconds_since(sent) * 1000);
  next_move_ += milliseconds(1000);
}

Address await_address() {
  for (int tries = 0; tries < 30'000; ++tries) {
    const std::string out = read_small_file(scratch("out"));
    if (out.ends_with('\n'))
      return Address::parse(std::string(trim(out).substr(out.rfind(' ') + 1)));
    std::this_thread::sleep_for(milliseconds(10));
  }
  throw std::runtime_error("the server did not start");
}

void measure_players(benchmark::State& state, const Process& server, int players,
                     const std::function<void(int player, Pace& pace)>& play) {
  constexpr int kSeconds = 30;
  const auto start = Clock::now() + milliseconds(3 * players);
  std::mutex mutex;
  std::vector<double> replies;
  double failures = 0;
  std::vector<std::jthread> threads(players);
  for (int player = 0; player < players; ++player) {
    threads[player] = std::jthread([&, player] {
      try {
        Pace pace(start + milliseconds(player * 1000 / players),
                  start + milliseconds(kSeconds * 1000));
        play(player, pace);
        const std::scoped_lock lock(mutex);
        replies.insert(replies.end(), pace.replies_ms().begin(), pace.replies_ms().end());
      } catch (const std::exception&) {
        const std::scoped_lock lock(mutex);
        ++failures;
      }
    });
  }
  threads.clear();
  state.counters["peak_mib"] = peak_mib_with_children(server.id());
  ::kill(server.id(), SIGTERM);
  server.wait();
  std::ranges::sort(replies);
  state.counters["moves"] = static_cast<double>(replies.size());
  state.counters["failed_players"] = failures;
  state.counters["median_ms"] = replies.at(replies.size() / 2);
  state.counters["p99_ms"] = replies.at(replies.size() * 99 / 100);
}

}  // namespace playproof::bench
