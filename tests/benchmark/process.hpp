// Running the real program for a benchmark.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <string>
#include <vector>

namespace playproof::bench {

using Clock = std::chrono::steady_clock;

inline double seconds_since(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

// A file in a temporary folder that lasts as long as the benchmark.
std::string scratch(const std::string& name);
// The path of a key without a passphrase.
std::string organiser_key();

struct Usage {
  double seconds = 0;
  double peak_mib = 0;
};

// The sum of their peaks, while they still run.
double peak_mib_with_children(pid_t id);

class Process {
 public:
  // Its standard output goes to scratch("out").
  explicit Process(std::vector<std::string> arguments);
  pid_t id() const { return id_; }
  // Throws unless it exits with 0.
  Usage wait() const;

 private:
  Clock::time_point started_ = Clock::now();
  pid_t id_;
};

}  // namespace playproof::bench
