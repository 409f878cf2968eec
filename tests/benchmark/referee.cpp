// A thousand terminal players against `referee`.
#include "tests/benchmark/players.hpp"
#include "tools/posix/files/input.hpp"
#include "tools/posix/net/line_socket.hpp"

namespace playproof::bench {
namespace {

// From signing a move to having checked the answer.
void play_over_lines(Pace& pace, const Address& address, const PublicKey& referee) {
  const SecretKey key = SecretKey::generate();
  Random unused(Seed{}, Random::Purpose::kBot, 0);
  while (pace.goes_on()) {
    RemoteSeat seat(builtin_games(), key, "Sample", referee);
    LineSocket socket(address, referee);
    socket.converse(seat);
    socket.send(seat.join());
    socket.converse(seat);
    socket.send(seat.ready());
    for (auto next = socket.converse(seat); next == RemoteSeat::Next::kMove && pace.goes_on();) {
      const Move move = seat.event().rules().find_bot("greedy-1")->choose(seat.view(), unused);
      pace.move([&] {
        socket.send(seat.move(move));
        next = socket.converse(seat);
      });
    }
  }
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
    measure_players(state, referee, 1000,
                    [&](int, Pace& pace) { play_over_lines(pace, address, key); });
  }
}

BENCHMARK(referee_load)->Iterations(1)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace playproof::bench
