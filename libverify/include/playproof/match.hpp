// Playing a game while recording it.
//
//   const Rules& rules = *builtin_games().find("calc-1");
//   Match match(rules, certified_header(rules, "Ada", key.public_key()));
//   for (match.play_bots(); !match.game().over(); match.play_bots()) {
//     const Move move = ask_the_player(match.view());
//     if (!match.play(move)) std::cout << match.view().why_illegal(move).english() << '\n';
//   }
//   Record record = match.finish(std::time(nullptr));
//   seal(record, key);
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "playproof/game.hpp"
#include "playproof/record.hpp"

namespace playproof {

// A header for the rules' certified set-up, on a fresh keyed deal.
// Throws std::invalid_argument if they have none, or the name cannot be signed.
Header certified_header(const Rules& rules, std::string_view player_name, const PublicKey& key);

// Gives a header, complete but for its deal, a keyed deal with a fresh or a given nonce.
void deal_keyed(Header& header, std::optional<Nonce> nonce = {});

// The one game loop: local play, tournaments, the referee and the verifier all drive this.
class Match {
 public:
  // `rules` must outlive the match, and a committed deal needs its secret.
  // Throws std::invalid_argument for a header that the rules do not allow.
  Match(const Rules& rules, Header header, std::optional<SlotSecret> secret = {});

  const Rules& rules() const { return *rules_; }
  const Header& header() const { return record_.header; }
  const Game& game() const { return *game_; }
  const View& view() { return game_->view(); }
  const Seed& seed() const { return seed_; }
  std::vector<Score> scores() const;
  std::vector<std::size_t> winners() const;  // None until the game is over.

  // Makes the move if the game is on and the rules allow it. Throws std::invalid_argument once the
  // record is full.
  bool play(Move move);
  // Says which moves play() will be given next, which makes some games much faster.
  void expect(std::span<const Move> moves) { game_->expect(moves); }
  // Whether the game is on and a built-in bot is to move.
  bool bot_to_move() const { return !game_->over() && bots_[game_->turn()] != nullptr; }
  // Makes that bot's move, and returns it.
  Move play_bot();
  // Plays until someone else is to move or the game is over.
  void play_bots();
  // What `bot` would do in the seat to move. It advances that seat's random stream.
  Move ask(const Bot& bot);

  // The game so far, unsigned and without an ending.
  const Record& record() const { return record_; }
  // The finished game, ready for seal(). `time` is in seconds since 1970.
  Record finish(std::int64_t time) const;
  // The game cut short on the seat to move, ready for seal(). `cause` is one word.
  Record stop(Ending::Kind kind, std::string cause, std::int64_t time) const;

 private:
  const Rules* rules_;
  Record record_;
  std::optional<SlotSecret> secret_;
  Seed seed_{};
  std::vector<const Bot*> bots_;
  std::vector<Random> streams_;
  std::unique_ptr<Game> game_;
};

}  // namespace playproof
