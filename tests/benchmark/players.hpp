// Many players at once against a server on loopback, each moving once a second.
#pragma once

#include <benchmark/benchmark.h>

#include <functional>

#include "tests/benchmark/process.hpp"
#include "tools/posix/net/address.hpp"

namespace playproof::bench {

// One player's turns, and how long each answer took.
class Pace {
 public:
  Pace(Clock::time_point first_move, Clock::time_point end) : next_move_(first_move), end_(end) {}
  bool goes_on() const { return next_move_ < end_; }
  // Waits for the next turn, and times the exchange.
  void move(const std::function<void()>& exchange);
  const std::vector<double>& replies_ms() const { return replies_ms_; }

 private:
  Clock::time_point next_move_;
  Clock::time_point end_;
  std::vector<double> replies_ms_;
};

// From the first line that the server prints.
Address await_address();
// Gives each player a thread, stops the server, and fills in the counters.
void measure_players(benchmark::State& state, const Process& server, int players,
                     const std::function<void(int player, Pace& pace)>& play);

}  // namespace playproof::bench
