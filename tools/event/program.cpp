#include "tools/event/program.hpp"

#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <utility>

#include "libverify/json/json_writer.hpp"
#include "libverify/record/text.hpp"
#include "tools/games/table_json.hpp"

namespace playproof {
namespace {

constexpr std::size_t kLongestAnswer = 4096;
constexpr std::size_t kMostErrorBytes = std::size_t{1} << 20;  // In one game.
constexpr std::size_t kErrorTail = 4096;

// Closes the descriptor at the end of its stream.
std::size_t read_some(Descriptor& from, std::string& into) {
  std::array<char, 16384> buffer;
  const ssize_t count = from ? ::read(from.get(), buffer.data(), buffer.size()) : -1;
  if (count == 0) from = Descriptor();
  if (count <= 0) return 0;
  into.append(buffer.data(), count);
  return count;
}

std::string last_lines(std::string_view text) {
  const auto lines = split(trim(text), '\n');
  return join(std::span(lines).last(std::min<std::size_t>(lines.size(), 20)), "\n",
              [](std::string_view line) {
                return printable(line.ends_with('\r') ? line.substr(0, line.size() - 1) : line);
              });
}

}  // namespace

std::string Forfeit::account() const {
  const auto indented = [](std::string_view line) { return cat("\n  | ", line); };
  return cat(cause, ": ", what(),
             last_errors.empty() ? "" : join(split(last_errors, '\n'), "", indented));
}

Move parse_answer(std::string_view line, const Rules& rules, const View& view) {
  const std::string_view answer = trim(without_bom(line));
  const auto move = rules.moves.find(answer);
  if (!move) {
    throw Forfeit("illegal-move", cat("it answered ", in_quotes(answer),
                                      ", which is not a move; print one item of "
                                      "\"legal\" bare, and all else to standard error"));
  }
  const std::vector<Move> legal = legal_moves(view);
  if (!std::ranges::binary_search(legal, *move)) {
    throw Forfeit("illegal-move", cat("it answered ", answer,
                                      ", which is not in \"legal\": ", view.why_illegal(*move)));
  }
  return *move;
}

Program::Program(std::string command, std::string folder, ProgramLimits limits)
    : command_(std::move(command)), folder_(std::move(folder)), limits_(limits) {}

void Program::begin_game(const Rules& rules, const Header& header, std::size_t seat) {
  rules_ = &rules;
  seat_ = seat;
  unseen_.clear();
  error_bytes_ = 0;
  JsonObject message;
  message.text("type", "start")
      .text("rules", rules.name)
      .json("options", json_options(header.options));
  message.number("seat", seat + 1).json("names", json_list(header.seats, [](const Seat& each) {
                                          return json_text(each.name);
                                        }));
  start_message_ = message.close() + '\n';
}

void Program::saw(std::span<const Played> moves) {
  unseen_.insert(unseen_.end(), moves.begin(), moves.end());
}

std::size_t Program::read_errors() {
  const std::size_t count = read_some(child_->errors, error_tail_);
  if (error_tail_.size() > kErrorTail) error_tail_.erase(0, error_tail_.size() - kErrorTail);
  return count;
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
  if (pipes[1].revents != 0) read_some(child_->output, received_);
  if (pipes[2].revents != 0) error_bytes_ += read_errors();

  if (received_.size() > kLongestAnswer)
    throw Forfeit("flood", "it wrote over 4 KiB to standard output, where one move is due");
  if (error_bytes_ > kMostErrorBytes)
    throw Forfeit("flood", "it wrote over 1 MiB to standard error in one game");
  if (!child_->output && received_.find('\n') == std::string::npos) {
    const std::string ending = child_->how_it_ended(100);
    if (ending.ends_with("status 126") || ending.ends_with("status 127"))
      throw Forfeit("crash", "the shell could not run it; check the command");
    throw Forfeit("crash", cat("it ", ending.empty() ? "closed its standard output" : ending,
                               has_answered_ ? "; it must keep reading lines from game to game"
                                             : " before its first answer"));
  }
}

void Program::refuse_chatter() const {
  if (trim(received_).empty()) return;
  throw Forfeit("out-of-turn",
                cat("it wrote ", in_quotes(trim(received_)),
                    " unasked; print one line for each \"turn\", and all else to standard error"));
}

std::string Program::await_line(std::chrono::milliseconds limit) {
  const auto deadline = Clock::now() + limit;
  for (bool last_look = false; received_.find('\n') == std::string::npos;) {
    if (last_look) {
      if (const std::string ending = child_->how_it_ended(0); !ending.empty())
        throw Forfeit("crash", "it " + ending);
      throw Forfeit("timeout", cat("it gave no answer within ", limit.count(),
                                   " ms; end the move with a newline, and flush the output"));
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
  for (int reads = 0; reads < 8 && read_errors() > 0; ++reads) {
  }
  forfeit.last_errors = last_lines(std::exchange(error_tail_, {}));
  child_.reset();
  received_.clear();
  throw forfeit;
}

void Program::start() {
  child_ = std::make_unique<Child>(command_, folder_);
  has_answered_ = false;
  unsent_ = "{\"protocol\":1,\"type\":\"hello\"}\n";
}

Move Program::choose(const Table& table, const View& view) {
  if (!child_) start();
  const bool is_first = !has_answered_;
  JsonObject turn;
  turn.text("type", "turn").number("seat", seat_ + 1).json("view", table_json(table, *rules_));
  turn.json("legal", json_list(legal_moves(view),
                               [&](Move move) { return json_text(rules_->moves[move]); }));
  turn.json("played", played_json(std::exchange(unseen_, {}), *rules_));
  try {
    if (!is_first) exchange(Clock::now());
    refuse_chatter();
    received_.clear();
    unsent_ += cat(std::exchange(start_message_, {}), turn.close(), '\n');
    const Move move = parse_answer(
        await_line(is_first ? limits_.move + limits_.startup : limits_.move), *rules_, view);
    has_answered_ = true;
    refuse_chatter();
    if (!unsent_.empty())
      throw Forfeit("out-of-turn", "it answers without reading its standard input");
    return move;
  } catch (const Forfeit& forfeit) {
    end_with(forfeit);
  }
}

void Program::end_game(const std::vector<Score>& scores, const std::vector<std::size_t>& winners) {
  if (!child_ || !start_message_.empty()) return;
  JsonObject message;
  message.text("type", "end").json("scores", json_list(scores, [](Score score) {
                                     return cat('"', score, '"');
                                   }));
  message.json("winners", json_list(winners, [](std::size_t seat) { return seat + 1; }));
  unsent_ += message.close() + '\n';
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
