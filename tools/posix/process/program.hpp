// An `exec:` seat. docs/bots.md gives the protocol.
#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <span>

#include "tools/kit/host/bot_protocol.hpp"
#include "tools/posix/process/child.hpp"

namespace playproof {

class Program final : public Chooser {
 public:
  enum class Stream : std::uint8_t { kInput, kOutput, kErrors };
  // Gets all that goes to the program or comes from it.
  using Tap = std::function<void(Stream stream, std::string_view bytes)>;

  Program(Launch launch, ProgramLimits limits, Tap tap = {});
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;
  ~Program() override;

  // Closes its input, which starts its time to exit. The destructor waits for the rest of it.
  void dismiss();

  void get_ready() override;

  void begin_game(const Rules& rules, const Header& header, std::size_t seat) override;
  void saw(std::span<const Played> moves) override;
  // Throws Forfeit, having ended the process, or Shortage if the machine may be to blame. The next
  // game starts it again.
  std::optional<Move> choose(std::size_t seat, const Table& table, const View& view) override;
  void end_game(const GameEnd& end) override;
  // Throws Forfeit if it says anything, or ends, within `wait`.
  void expect_silence(std::chrono::milliseconds wait);

 private:
  using Clock = std::chrono::steady_clock;

  void start();
  void queue(std::string_view lines);
  // Returns how much came, and closes the stream at its end.
  std::size_t read_some(Stream stream, std::string& into);
  // Keeps only the tail, and returns how much came.
  std::size_t read_errors();
  void read_last_errors();
  // Writes and reads what it can, waiting at most until `deadline`.
  void exchange(Clock::time_point deadline);
  void refuse_chatter() const;
  std::string await_line(std::chrono::milliseconds limit);
  void send_what_fits();
  [[noreturn]] void end_with(Forfeit forfeit);

  Launch launch_;
  ProgramLimits limits_;
  Tap tap_;
  const Rules* rules_ = nullptr;

  std::string start_message_;  // Sent with the first turn.
  std::vector<Played> unseen_;

  std::unique_ptr<Child> child_;
  std::uint64_t memory_kills_ = 0;  // When it started.
  std::optional<Clock::time_point> exit_by_;
  bool has_answered_ = false;
  std::string unsent_;
  std::string received_;
  std::string error_tail_;
  std::size_t error_bytes_ = 0;
};

}  // namespace playproof
