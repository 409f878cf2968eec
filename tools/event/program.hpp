// An `exec:` seat. docs/bots.md gives the protocol.
#pragma once

#include <chrono>
#include <optional>
#include <span>

#include "tools/games/look.hpp"
#include "tools/system/child.hpp"

namespace playproof {

// Why a program loses its game.
struct Forfeit : std::runtime_error {
  Forfeit(const char* word, const std::string& what) : runtime_error(what), cause(word) {}
  const char* cause;        // crash, timeout, illegal-move, out-of-turn or flood.
  std::string last_errors;  // The end of its standard error, printable.

  // What happened, and under it what the program last wrote.
  std::string account() const;
};

struct ProgramLimits {
  std::chrono::milliseconds move{1000};
  std::chrono::milliseconds startup{5000};
};

// For `play`, where no event sets a limit.
constexpr ProgramLimits kRelaxedLimits{std::chrono::seconds(10), std::chrono::seconds(5)};

// The move in a program's answer. Throws Forfeit.
Move parse_answer(std::string_view line, const Rules& rules, const View& view);

class Program {
 public:
  Program(std::string command, std::string folder, ProgramLimits limits);

  // Its first turn does this if nothing else has.
  void start();
  // Only the rules, the options and the names are passed on.
  void begin_game(const Rules& rules, const Header& header, std::size_t seat);
  void saw(std::span<const Played> moves);
  // Throws Forfeit, having ended the process. The next game starts it again.
  Move choose(const Table& table, const View& view);
  void end_game(const std::vector<Score>& scores, const std::vector<std::size_t>& winners);
  // Throws Forfeit if it says anything, or ends, within `wait`.
  void expect_silence(std::chrono::milliseconds wait);

 private:
  using Clock = std::chrono::steady_clock;

  // Keeps only the tail, and returns how much came.
  std::size_t read_errors();
  // Writes and reads what it can, waiting at most until `deadline`.
  void exchange(Clock::time_point deadline);
  void refuse_chatter() const;
  std::string await_line(std::chrono::milliseconds limit);
  [[noreturn]] void end_with(Forfeit forfeit);

  std::string command_;
  std::string folder_;
  ProgramLimits limits_;
  const Rules* rules_ = nullptr;
  std::size_t seat_ = 0;
  std::string start_message_;  // Sent with the first turn.
  std::vector<Played> unseen_;

  std::unique_ptr<Child> child_;
  bool has_answered_ = false;
  std::string unsent_;
  std::string received_;
  std::string error_tail_;
  std::size_t error_bytes_ = 0;
};

}  // namespace playproof
