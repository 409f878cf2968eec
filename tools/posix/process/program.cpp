#include "tools/posix/process/program.hpp"

#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <utility>

#include "common/text.hpp"
#include "tools/posix/process/shortage.hpp"

namespace playproof {
namespace {

constexpr std::size_t kLongestAnswer = 4096;
constexpr std::size_t kMostErrorBytes = std::size_t{1} << 20;  // In one game.
constexpr std::size_t kErrorTail = 4096;
constexpr std::chrono::seconds kTimeToExit{1};

std::string last_lines(std::string_view text) {
  const auto lines = split(trim(text), '\n');
  return join(std::span(lines).last(std::min<std::size_t>(lines.size(), 20)), "\n",
              [](std::string_view line) {
                return printable(line.ends_with('\r') ? line.substr(0, line.size() - 1) : line);
              });
}

Message ending_words(const std::optional<Child::End>& end) {
  if (!end) return msg("it closed its standard output");
  return end->by_signal ? msg("it was ended by signal {signal}", end->number)
                        : msg("it exited with status {status}", end->number);
}

}  // namespace

Program::Program(Launch launch, ProgramLimits limits, Tap tap)
    : launch_(std::move(launch)), limits_(limits), tap_(std::move(tap)) {}

Program::~Program() {
  dismiss();
  try {
    // It is read from meanwhile, so that its last words cannot block it.
    for (bool is_gone = !child_; !is_gone && Clock::now() < exit_by_;) {
      is_gone = child_->is_gone(5);
      received_.clear();
      read_some(Stream::kOutput, received_);
      read_last_errors();
    }
  } catch (const CommandError&) {  // NOLINT(bugprone-empty-catch)
    // A tap that cannot write meets that again when its file is finished.
  }
}

void Program::queue(std::string_view lines) {
  unsent_ += lines;
  if (tap_) tap_(Stream::kInput, lines);
}

std::size_t Program::read_some(Stream stream, std::string& into) {
  Descriptor& from = stream == Stream::kOutput ? child_->output : child_->errors;
  std::array<char, 16384> buffer;
  const ssize_t count = from ? ::read(from.get(), buffer.data(), buffer.size()) : -1;
  if (count == 0) from = Descriptor();
  if (count <= 0) return 0;
  const std::string_view bytes(buffer.data(), count);
  into += bytes;
  if (tap_) tap_(stream, bytes);
  return bytes.size();
}

void Program::dismiss() {
  if (!child_ || exit_by_) return;
  send_what_fits();
  child_->input = Descriptor();
  exit_by_ = Clock::now() + kTimeToExit;
}

void Program::begin_game(const Rules& rules, const Header& header, std::size_t seat) {
  rules_ = &rules;

  unseen_.clear();
  error_bytes_ = 0;
  start_message_ = start_line(header, seat);
}

void Program::saw(std::span<const Played> moves) {
  std::ranges::copy_if(moves, std::back_inserter(unseen_),
                       [](Played played) { return played.move != Played::kWithheld; });
}

std::size_t Program::read_errors() {
  const std::size_t count = read_some(Stream::kErrors, error_tail_);
  if (error_tail_.size() > kErrorTail) error_tail_.erase(0, error_tail_.size() - kErrorTail);
  return count;
}

// What a full pipe holds, and no more: a program may never stop writing.
void Program::read_last_errors() {
  for (int reads = 0; reads < 8 && read_errors() > 0; ++reads) {
  }
}

void Program::exchange(Clock::time_point deadline) {
  const auto wait = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now()).count();
  std::array<pollfd, 3> pipes{{{unsent_.empty() ? -1 : child_->input.get(), POLLOUT, 0},
                               {child_->output.get(), POLLIN, 0},
                               {child_->errors.get(), POLLIN, 0}}};
  ::poll(pipes.data(), pipes.size(), static_cast<int>(std::clamp<std::int64_t>(wait, 0, 60'000)));
  if (pipes[0].revents != 0) {
    const ssize_t written = ::write(child_->input.get(), unsent_.data(), unsent_.size());
    unsent_.erase(0, written >= 0 ? written : errno == EPIPE ? unsent_.size() : 0);
  }
  // In this order, since a program says what it thinks before it answers.
  if (pipes[2].revents != 0) error_bytes_ += read_errors();
  if (pipes[1].revents != 0) read_some(Stream::kOutput, received_);

  if (received_.size() > kLongestAnswer)
    throw Forfeit("flood", msg("it wrote over 4 KiB to standard output, where one move is due"));
  if (error_bytes_ > kMostErrorBytes)
    throw Forfeit("flood", msg("it wrote over 1 MiB to standard error in one game"));
  if (!child_->output && received_.find('\n') == std::string::npos) {
    const auto end = child_->how_it_ended(100);
    // These are the shell's own statuses for a command that it cannot run or find.
    if (end && !end->by_signal && (end->number == 126 || end->number == 127))
      throw Forfeit("crash", msg("the shell could not run it; check the command"));
    if (!has_answered_)
      throw Forfeit("crash", msg("{it_ended} before its first answer", ending_words(end)));
    if (end && end->number != 0) throw Forfeit("crash", ending_words(end));
    throw Forfeit("crash", msg("{it_ended}; it must keep reading lines from game to game",
                               ending_words(end)));
  }
}

void Program::refuse_chatter() const {
  if (trim(received_).empty()) return;
  throw Forfeit("out-of-turn", msg("it wrote {text} unasked; print one line for each \"turn\", and "
                                   "all else to standard error",
                                   in_quotes(trim(received_))));
}

std::string Program::await_line(std::chrono::milliseconds limit) {
  const auto deadline = Clock::now() + limit;
  for (bool last_look = false; received_.find('\n') == std::string::npos;) {
    if (last_look) {
      if (const auto end = child_->how_it_ended(0)) throw Forfeit("crash", ending_words(end));
      throw Forfeit("timeout", msg("it gave no answer within {time} ms; end the move with a "
                                   "newline, and flush the output",
                                   limit.count()));
    }
    last_look = Clock::now() >= deadline;
    exchange(deadline);
  }
  const std::size_t end = received_.find('\n');
  std::string line = received_.substr(0, end);
  received_.erase(0, end + 1);
  return line;
}

void Program::end_with(Forfeit forfeit) {
  read_last_errors();
  const Message excess = child_->excess();
  if (excess) forfeit = Forfeit("over-limit", excess);
  forfeit.advice = launch_.advice;
  forfeit.last_errors = last_lines(std::exchange(error_tail_, {}));
  const auto end = child_->how_it_ended(0);
  child_.reset();
  received_.clear();
  if (excess) throw forfeit;
  launch_.check_unchanged();
  // The machine is asked, since a program can fake any message or status. It is asked only now, so
  // that what the program took for itself is no excuse.
  const bool was_killed = end && end->number == (end->by_signal ? SIGKILL : 128 + SIGKILL);
  if (was_killed && memory_kills() != memory_kills_) {
    throw Shortage(msg("the machine ran out of memory and killed {command}; free some memory",
                       in_quotes(launch_.command)));
  }
  const std::string_view cause = forfeit.cause;
  if (!has_answered_ || cause == "crash" || cause == "timeout") {
    if (const Message limit = limit_within_reach())
      throw Shortage(msg("{command} failed, perhaps for want of room: {limit}",
                         in_quotes(launch_.command), limit));
  }
  throw forfeit;
}

void Program::start() {
  memory_kills_ = memory_kills();
  launch_.check_unchanged();
  child_ = std::make_unique<Child>(launch_);
  has_answered_ = false;
  unsent_.clear();
  queue(kHelloLine);
}

void Program::get_ready() {
  start();
  expect_silence(std::chrono::milliseconds(150));
}

std::optional<Move> Program::choose(std::size_t seat, const Table& table, const View& view) {
  if (!child_) start();
  const bool is_first = !has_answered_;
  const std::string turn = turn_line(*rules_, seat, table, view, std::exchange(unseen_, {}));
  try {
    if (!is_first) exchange(Clock::now());
    refuse_chatter();
    received_.clear();
    queue(cat(std::exchange(start_message_, {}), turn));
    const Move move = parse_answer(
        await_line(is_first ? limits_.move + limits_.startup : limits_.move), *rules_, view);
    has_answered_ = true;
    refuse_chatter();
    if (!unsent_.empty())
      throw Forfeit("out-of-turn", msg("it answers without reading its standard input"));
    return move;
  } catch (const Forfeit& forfeit) {
    end_with(forfeit);
  }
}

void Program::end_game(const GameEnd& end) {
  if (!child_ || !start_message_.empty()) return;
  queue(end_line(end, *rules_));
  send_what_fits();
}

void Program::send_what_fits() {
  const ssize_t written = ::write(child_->input.get(), unsent_.data(), unsent_.size());
  unsent_.erase(0, std::max<ssize_t>(written, 0));
}

void Program::expect_silence(std::chrono::milliseconds wait) {
  try {
    for (const auto deadline = Clock::now() + wait; child_ && Clock::now() < deadline;) {
      exchange(deadline);
      refuse_chatter();
    }
  } catch (const Forfeit& forfeit) {
    end_with(forfeit);
  }
}

}  // namespace playproof
