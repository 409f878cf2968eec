// What a game is made of. Derive from Game and View, and describe them in a Rules:
//
//   Rules rules{.name = "higher-lower-1", .code_word = "HILO"};
//   rules.cards = Names({"2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"});
//   rules.moves = Names({"higher", "lower"});
//   rules.start = [](const Options&, Dealer dealer) -> std::unique_ptr<Game> {
//     return std::make_unique<HigherLower>(std::move(dealer));
//   };
//   Registry games;
//   games.add(rules);
//
// Everything here is pure: no I/O, clock, locale or floating point.
// Seats count from 0 in C++, and from 1 in every file and message.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "playproof/message.hpp"

namespace playproof {

__extension__ using Score = __int128;
using Card = std::uint8_t;   // An index into Rules::cards.
using Move = std::uint16_t;  // An index into Rules::moves.
using Seed = std::array<std::uint8_t, 32>;
using OptionValue = std::variant<std::int64_t, std::string, std::vector<std::int64_t>>;
using Options = std::map<std::string, OptionValue>;

std::string format_score(Score score);
// Accepts only what format_score writes.
std::optional<Score> parse_score(std::string_view text);

// One of a seed's independent ChaCha20 streams.
class Random {
 public:
  enum class Purpose : std::uint32_t { kTurnOrder = 1, kShuffle = 2, kBot = 3, kDraw = 4 };

  Random(const Seed& seed, Purpose purpose, std::uint32_t index);
  // An unbiased draw from 0 to bound - 1.
  std::size_t below(std::size_t bound);
  // The stream's next 32 bits.
  std::uint32_t word();

 private:
  void refill();
  std::uint32_t next_word();

  Seed seed_;
  std::array<std::uint8_t, 8> nonce_{};
  std::array<std::uint8_t, 576> buffer_;  // Enough to shuffle 133 cards.
  std::size_t used_ = buffer_.size();
  std::uint64_t next_block_ = 0;
};

using Shuffle = void (*)(std::span<Card> cards, Random& random);
void fisher_yates(std::span<Card> cards, Random& random);

// A game's only source of chance.
class Dealer {
 public:
  // Listed decks ran out, or one is not the game's pack.
  struct BadDeck : std::runtime_error {
    BadDeck(const std::string& what, bool is_missing) : runtime_error(what), missing(is_missing) {}
    bool missing;
  };

  Dealer(const Seed& seed, std::size_t seats, bool shuffle_order);
  Dealer(std::vector<std::vector<Card>> listed_decks, std::size_t seats);

  // Every seat once, the first to move first.
  const std::vector<std::size_t>& turn_order() const { return turn_order_; }
  // Takes the whole pack in a fixed order and leaves it as the next deck, top card first.
  void shuffle(std::span<Card> pack, Shuffle method = fisher_yates);
  // For dice and all other chance: dealer.random().below(6). A deal of listed decks has none.
  Random& random();

 private:
  std::optional<Random> random_;
  std::optional<Seed> seed_;
  std::vector<std::vector<Card>> listed_decks_;
  std::vector<std::size_t> turn_order_;
  std::uint32_t shuffles_ = 0;
};

// The spellings of a game's cards or moves, in the order of their numbers.
class Names {
 public:
  Names() = default;
  explicit Names(std::vector<std::string> names);

  std::size_t size() const { return names_.size(); }
  const std::string& operator[](std::size_t number) const { return names_.at(number); }
  std::optional<std::uint16_t> find(std::string_view name) const {
    const std::uint16_t bucket = bucket_of(name);
    if (bucket == 0) return std::nullopt;
    return static_cast<std::uint16_t>(bucket - 1);
  }

 private:
  std::uint16_t bucket_of(std::string_view name) const;

  std::vector<std::string> names_;
  std::vector<std::uint16_t> buckets_;  // A number plus one, or 0 where free.
};

// A list of moves that never allocates.
class MoveList {
 public:
  void add(std::size_t move) { moves_.at(size_++) = static_cast<Move>(move); }
  std::size_t size() const { return size_; }
  const Move* begin() const { return moves_.data(); }
  const Move* end() const { return moves_.data() + size_; }

 private:
  std::array<Move, 1024> moves_;
  std::size_t size_ = 0;
};

// What the seat to move knows. It is all that a bot gets, so it must not point back at the game.
class View {
 public:
  virtual ~View() = default;
  // Adds them in rising order.
  virtual void legal_moves(MoveList& moves) const = 0;
  // The rule that an illegal move breaks, in words for the player.
  virtual Wording why_illegal(Move /*move*/) const { return msg("the rules do not allow it now"); }
};

// A place that holds cards, as one viewer sees it.
struct Zone {
  std::string name;
  std::vector<Card> cards;  // Those that the viewer can see.
  std::size_t hidden = 0;   // How many more lie face down.
  std::optional<Score> value;
  bool operator==(const Zone&) const = default;
};

// A square of a board.
struct Cell {
  std::string text;
  std::string colour;  // Behind the text: "#rrggbb", a word such as "red", or empty.
  bool operator==(const Cell&) const = default;
};

// A position as plain data, for screens, pages and programs.
struct Table {
  static constexpr std::size_t kOnlooker = 1000;   // A viewer who sees no private card.
  static constexpr std::size_t kAllSeeing = 1001;  // A viewer who sees every card.

  std::vector<Zone> shared;
  std::vector<std::vector<Zone>> seats;
  std::vector<Zone> previous;  // The last round's cards, which are no longer in play.
  std::map<std::string, std::string> facts;
  std::vector<std::vector<Cell>> grid;  // Row by row, from the top.
  bool operator==(const Table&) const = default;
};

// One game in progress.
class Game {
 public:
  virtual ~Game() = default;
  virtual bool over() const = 0;
  // These three are called only until the game is over.
  virtual std::size_t turn() const = 0;
  virtual const View& view() = 0;
  virtual bool play(Move move) = 0;  // An illegal move returns false and changes nothing.

  virtual Score score(std::size_t seat) const = 0;
  virtual bool won(std::size_t seat) const = 0;  // Called only once the game is over.
  virtual Table table(std::size_t viewer) const = 0;

  // Neither of these is needed. One tells a game that gains from knowing which moves come next,
  // and the other lets a replay go back without starting again.
  virtual void expect(std::span<const Move> /*moves*/) {}
  virtual std::unique_ptr<Game> copy() const { return nullptr; }
};

// A built-in player. Verifiers recompute its moves, so one name means one behaviour for good.
struct Bot {
  std::string name;
  Move (*choose)(const View& view, Random& random);
  // It takes milliseconds a move. No code may name such a bot, so that any code is quick to check.
  bool costly = false;
};

// `random-1`, which can play any game.
Bot random_bot();

// The one set-up in which a win earns a code: the player in the first seat, then these bots.
struct CertifiedSetup {
  std::vector<std::string> bots;
  Options options;
  bool shuffle_order = false;
};

// A rule set. Its name carries a version, because its behaviour may never change. Its functions may
// hold state of their own, and may be called from several threads at once.
struct Rules {
  std::string name;       // Such as "calc-1".
  std::string code_word;  // Capital letters, such as the CALC of PP1-CALC-.
  std::size_t min_seats = 1;
  std::size_t max_seats = 1;
  Names cards;
  Names moves;
  std::vector<Bot> bots;
  std::optional<CertifiedSetup> certified;
  std::function<std::unique_ptr<Game>(const Options& options, Dealer dealer)> start;
  // Says what is wrong with the options, or nothing. A game without this takes no options.
  std::function<Wording(const Options& options, std::size_t seats)> check_options;
  // Whether every seat may see every move. If not, rivals' moves are withheld until the end.
  bool open_moves = false;
  // Its best score is mostly luck, so an event with a limit on attempts counts wins.
  bool ranks_by_wins = false;
  // A seat's View from its table, which is all that a referee sends. Without this, a remote seat
  // knows only its legal moves. Throws std::out_of_range for a table that the game cannot have.
  std::function<std::unique_ptr<View>(const Table& table, std::size_t seat)> view_of;
  // Every finished game earns a code, and not only a win.
  bool high_score = false;
  // A real-time game makes one move a tick, and move 0 means "no new input". It is always packed.
  unsigned ticks_per_second = 0;
  // Its records are in version 2, with packed moves, so that a long game fits a code.
  bool packed = false;
  // Of rules from a file: the engine that runs it, a colon, and the file's digest.
  std::string pin;

  // What a record calls them: the name, and then any pin after an @.
  std::string id() const { return pin.empty() ? name : name + '@' + pin; }
  const Bot* find_bot(std::string_view bot_name) const;
};

// The rule sets that a program knows.
class Registry {
 public:
  // The reference stays valid as long as the registry. Throws std::invalid_argument for rules
  // that could not be recorded.
  const Rules& add(Rules rules);
  const Rules* find(std::string_view id) const;
  const std::deque<Rules>& all() const { return rules_; }

 private:
  std::deque<Rules> rules_;
};

const Registry& builtin_games();

}  // namespace playproof
