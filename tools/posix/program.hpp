// An `exec:` seat. docs/bots.md gives the protocol.
#pragma once

#include <chrono>
#include <optional>
#include <span>

#include "tools/kit/event/bot_protocol.hpp"
#include "tools/posix/child.hpp"

namespace playproof {

class Program final : public Chooser {
 public:
  Program(std::string command, std::string folder, ProgramLimits limits);

  void get_ready() override;

  void begin_game(const Rules& rules, const Header& header, std::size_t seat) override;
  void saw(std::span<const Played> moves) override;
  // Throws Forfeit, having ended the process. The next game starts it again.
  std::optional<Move> choose(std::size_t seat, const Table& table, const View& view) override;
  void end_game(const std::vector<Score>& scores, const std::vector<std::size_t>& winners) override;
  // Throws Forfeit if it says anything, or ends, within `wait`.
  void expect_silence(std::chrono::milliseconds wait);

 private:
  using Clock = std::chrono::steady_clock;

  void start();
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
