// Who chooses a seat's moves, and the loop that asks them.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "playproof/match.hpp"
#include "tools/kit/view/look.hpp"

namespace playproof {

// Why a program loses its game.
struct Forfeit : WithMessage<std::runtime_error> {
  Forfeit(const char* word, Message what) : WithMessage(std::move(what)), cause(word) {}

  const char* cause;        // crash, timeout, illegal-move, out-of-turn, flood or over-limit.
  std::string last_errors;  // The end of its standard error, printable.
  Message advice;           // On the sandbox that it ran in.

  // What happened, and under it what the program last wrote.
  Message account() const;
};

struct GameEnd {
  std::vector<Score> scores;
  std::vector<std::size_t> winners;
  std::vector<Played> played;  // Every move, which nobody need withhold now.
};

// A person, a program, or a bot that plays a seat which is not its own in the record.
class Chooser {
 public:
  virtual ~Chooser() = default;
  // Fails now, where it can, and not once a game is at stake. May throw Forfeit.
  virtual void get_ready() {}
  virtual void begin_game(const Rules& /*rules*/, const Header& /*header*/, std::size_t /*seat*/) {}
  virtual void saw(std::span<const Played> /*moves*/) {}
  // A legal move, or nothing to stop for now. May throw Forfeit.
  virtual std::optional<Move> choose(std::size_t seat, const Table& table, const View& view) = 0;
  virtual void end_game(const GameEnd& /*end*/) {}
};

class BotChooser final : public Chooser {
 public:
  BotChooser(Bot bot, const Random& random) : bot_(std::move(bot)), random_(random) {}
  std::optional<Move> choose(std::size_t /*seat*/, const Table& /*table*/,
                             const View& view) override {
    return bot_.choose(view, random_);
  }

 private:
  Bot bot_;
  Random random_;
};

// Whoever holds the cards: a match on this machine, or a referee.
class GameHost {
 public:
  struct Turn {
    std::size_t seat;
    Table table;
    const View* view;  // It lasts until play().
  };

  virtual ~GameHost() = default;
  virtual const Rules& rules() const = 0;
  virtual const Header& header() const = 0;
  // Goes on until a chooser is to move, or the game is over. Adds the moves since the last call.
  virtual std::optional<Turn> advance(std::vector<Played>& played) = 0;
  virtual void play(Move move) = 0;
  // Whether the host moves by itself from now on for the seat to move, whose chooser has failed.
  virtual bool hand_over(const Forfeit& /*forfeit*/) { return false; }
  virtual GameEnd end() const = 0;
};

// A match on this machine, with who made each move.
class MatchHost : public GameHost {
 public:
  explicit MatchHost(Match match) : match_(std::move(match)), stand_ins_(header().seats.size()) {}

  const Rules& rules() const final { return match_.rules(); }
  const Header& header() const final { return match_.header(); }
  const Match& match() const { return match_; }
  const View& view() { return match_.view(); }
  const std::vector<Played>& moves() const { return played_; }

  // Makes one move if a bot is to move, and returns whether one was.
  bool play_bot();
  std::optional<Turn> advance(std::vector<Played>& played) override;
  // Throws Mistake, which names the rule.
  void play(Move move) final;
  GameEnd end() const override { return {match_.scores(), match_.winners(), played_}; }

 protected:
  // From now on `bot` moves for a seat that is not a bot's in the record.
  void hand_to(const Bot* bot, std::size_t seat) { stand_ins_.at(seat) = bot; }
  // Goes on from these verified moves. The choosers hear of them only at the end.
  void catch_up(std::span<const Move> earlier);
  // Called after every later move, the bots' too.
  virtual void after(Played /*played*/) {}

 private:
  Match match_;
  std::vector<const Bot*> stand_ins_;
  std::vector<Played> played_;
  std::size_t told_ = 0;
};

// The one loop that asks choosers for moves. `choosers` is by seat, and null where the host moves
// by itself. It ends with the game, with a chooser who stops, or with the forfeit that it returns;
// the last two leave the game on that chooser's turn.
std::optional<Forfeit> drive(GameHost& host, const std::vector<Chooser*>& choosers);

}  // namespace playproof
