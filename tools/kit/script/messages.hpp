// The private messages to an engine, whose answers a stranger's rules have had a hand in.
// tools/npm/src/runner.ts is the other side. A state is a number, and never changes.
//
//   {"do": "load", "source": TEXT, "to": STATE}        answers {"rules": what the file exports}
//   {"do": "play", "from": STATE, "to": STATE, "moves": [MOVE], "words": [the next random words]}
//       starts the game if need be, and makes the moves up to the first that is illegal. It answers
//       {"played", "drawn", "positions", "result": {"scores", "won"}}, or {"short": true} if it
//       needs more words. A position is the seat to move, a count, and that many legal moves.
//       Before the last, a game of several seats lists the one before each move. With "more": true
//       and all moves made, "result" is null, so that no verdict depends on where requests are
//       split.
//   {"do": "view", "from": STATE, "seat": SEAT, "to"?: STATE}    answers {"view": {"grid",
//   "facts"}}
//   {"do": "forget", "from": STATE}                    has no answer
//
// Any answer may be {"lost": true} for a state that the engine no longer has, or
// {"failed": {"kind", "call", "played", "line", "text"}}.
#pragma once

#include "libverify/json/json.hpp"
#include "libverify/record/judgement.hpp"

namespace playproof::script {

constexpr std::size_t kMostMoveNames = 1024;
constexpr std::size_t kMostWords = 65536;  // In one request.

// What the file exports.
struct Description {
  std::string name;
  std::string code_word;
  std::string title;
  std::string manual;
  std::vector<std::string> moves;
  std::size_t seats = 1;
  bool open_moves = false;
  unsigned ticks_per_second = 0;
  std::map<std::string, std::string> keys;
  std::map<std::string, std::size_t> lines;  // On which each function begins.
};

struct Position {
  std::size_t turn = 0;
  std::vector<Move> legal;  // None once the game is over.
  bool operator==(const Position&) const = default;
};

struct Advance {
  std::size_t played = 0;
  std::size_t drawn = 0;
  std::vector<Position> positions;
  std::vector<Score> scores;
  std::vector<bool> won;
};

struct RulesFailed : BadData {
  RulesFailed(Message words, std::size_t at)
      : BadData(reason::kRulesFailed, std::move(words)), line(at) {}
  std::size_t line;  // Of the author's file, or 0.
};

class Answer {
 public:
  // `made` moves came before the request. This and all below throw RulesFailed.
  Answer(std::string_view text, const Description& rules, std::size_t made);

  bool is_lost() const { return document_->root().peek("lost").has_value(); }
  bool is_short() const { return document_->root().peek("short").has_value(); }
  Description description() const;
  Advance advance(std::size_t moves, std::size_t words, bool has_more = false) const;
  // Without the scores.
  Table view() const;

 private:
  template <typename Read>
  auto reading(const std::string& call, const Read& read) const;

  const Description* rules_;
  std::size_t made_;
  std::optional<JsonDocument> document_;
};

// `call` is the function at fault, if any, and `line` is 0 for the one on which it begins.
RulesFailed failure(const Description& rules, const std::string& call, std::size_t line,
                    std::size_t move, const Message& what);

}  // namespace playproof::script
