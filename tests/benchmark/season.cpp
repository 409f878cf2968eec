// Many members at WebSockets, against `season run` and against `board`.
#include <thread>
#include "common/text.hpp"
#include "libverify/record/canonical.hpp"
#include "tests/benchmark/players.hpp"
#include "tests/support/script_games.hpp"
#include "tests/support/web_client.hpp"
#include "tools/kit/host/refereed_game.hpp"
#include "tools/posix/files/input.hpp"

namespace playproof::bench {
namespace {

constexpr int kMembers = 2000;

// It does not check the referee as RemoteSeat does. Reading a manifest of 2,000 members for each
// game is one phone's work, and here it would take the cores from the server.
class TrustingMember {
 public:
  TrustingMember(const Address& address, const Event& event, const SecretKey& key,
                 const std::string& name = "Sample")
      : socket_(address), event_(&event), key_(&key) {
    socket_.receive();
    wire::Join join{key.public_key(), name};
    const auto hello = std::get<wire::Hello>(receive());
    join.signature = sign(key, "join", join_digest(event.digest(), hello.challenge, join));
    const auto offer = std::get<wire::Offer>(exchange(join));
    const auto nonce = random_bytes<Nonce>();
    record_.header =
        event.refereed_header(offer.slot, offer.commitment, key.public_key(), offer.name, nonce);
    exchange(wire::Accept{nonce, sign_moves(record_, {}, key).signature});
  }

  void play(Pace& pace) {
    const Rules& rules = event_->rules();
    Random unused(Seed{}, Random::Purpose::kBot, 0);
    std::vector<Played> history;
    wire::FromReferee answer = exchange(wire::Ready{});
    while (!std::holds_alternative<wire::End>(answer) && pace.goes_on()) {
      const auto turn = std::get<wire::Turn>(answer);
      history.insert(history.end(), turn.played.begin(), turn.played.end());
      const Move move = rules.find_bot("greedy-1")->choose(*rules.view_of(turn.view, 0), unused);
      pace.move([&] { answer = exchange(signed_move(history, move)); });
    }
  }

  // Steers Snake round a square of four cells. It trusts the referee's score too.
  void run(Pace& pace) {
    constexpr std::array<Move, 4> kTurns{1, 3, 2, 4};
    wire::FromReferee answer = exchange(wire::Ready{});
    const auto began = Clock::now();
    while (!std::holds_alternative<wire::End>(answer) && pace.goes_on()) {
      wire::Ticks ticks;
      for (std::size_t tick = record_.moves.size(); ticks.moves.size() < 60; ++tick)
        ticks.moves.push_back(tick % 10 == 0 ? kTurns.at(tick / 10 % 4) : 0);
      std::this_thread::sleep_until(began + std::chrono::seconds(record_.moves.size() / 60 + 1));
      pace.move([&] {
        record_.moves.insert(record_.moves.end(), ticks.moves.begin(), ticks.moves.end());
        ticks.signature = sign_moves(record_, {}, *key_).signature;
        answer = exchange(ticks);
      });
    }
    if (const auto* end = std::get_if<wire::End>(&answer);
        end != nullptr && !end->record.ending->cause.empty())
      throw std::runtime_error("the run was cut");
  }

 private:
  wire::Play signed_move(std::vector<Played> moves, Move move) {
    moves.push_back({0, move});
    record_.moves.clear();
    for (const Played played : moves) record_.moves.push_back(played.move);
    return {move, sign_moves(record_, own_moves(moves), *key_).signature};
  }
  wire::FromReferee receive() {
    return wire::read_from_referee(socket_.receive(), event_->rules(),
                                   test::script_games().games());
  }
  wire::FromReferee exchange(const wire::FromPlayer& message) {
    socket_.send(wire::write(message, event_->rules()));
    return receive();
  }

  test::WebSocket socket_;
  const Event* event_;
  const SecretKey* key_;
  Record record_;
};

void season_load(benchmark::State& state) {
  raise_open_file_limit();
  std::vector<SecretKey> keys;
  std::string roster;
  for (int member = 0; member < kMembers; ++member) {
    keys.push_back(SecretKey::generate());
    roster += cat("Sample-", member, ' ', keys.back().public_key().text(), '\n');
  }
  write_file(scratch("members.txt"), roster);
  write_file(scratch("season.json"), R"({"name": "Benchmark", "members": "members.txt", "events":
    [{"name": "Week", "rules": "calc-1", "opens": "2020-01-01", "closes": "9000-01-01"}]})");
  while (state.KeepRunning()) {
    const Process server({"season", "run", scratch("season.json"), "--key", organiser_key(),
                          "--out", scratch(to_hex(random_bytes<Nonce>())), "--http", "127.0.0.1:0",
                          "--max-per-address", "4096", "--games-per-minute", "100000"});
    const Address address = await_address();
    const JsonDocument manifest(test::WebSocket(address).receive());
    const Event event(read_manifest(manifest.root()), builtin_games());
    measure_players(state, server, kMembers, [&](int member, Pace& pace) {
      while (pace.goes_on()) TrustingMember(address, event, keys[member]).play(pace);
    });
  }
}

BENCHMARK(season_load)->Iterations(1)->Unit(benchmark::kSecond);

void board_load(benchmark::State& state) {
  constexpr int kPlayers = 500;
  const std::string snake = PLAYPROOF_SOURCE "/samples/games/snake.js";
  raise_open_file_limit();
  test::load(read_small_file(snake));
  while (state.KeepRunning()) {
    const Process server({"board", snake, "--out", scratch(to_hex(random_bytes<Nonce>())), "--http",
                          "127.0.0.1:0", "--max-per-address", "4096", "--games-per-minute",
                          "100000", "--names-per-day", "1000"});
    const Address address = await_address();
    const JsonDocument manifest(test::WebSocket(address).receive());
    const Event event(read_manifest(manifest.root()), test::script_games().games());
    measure_players(state, server, kPlayers, [&](int player, Pace& pace) {
      const SecretKey key = SecretKey::generate();
      while (pace.goes_on()) TrustingMember(address, event, key, cat("Sample-", player)).run(pace);
    });
  }
}
BENCHMARK(board_load)->Iterations(1)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace playproof::bench
