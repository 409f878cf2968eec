// How a game reads to a person. Fill in a GameLook; for more than its functions can say, derive
// from Look. Both work from a Table alone, so they serve local play, remote play and replays alike.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "playproof/record.hpp"

namespace playproof {

struct GameLook;

struct Played {
  static constexpr Move kWithheld = UINT16_MAX;  // No game has a move of this number.

  std::size_t seat = 0;
  Move move = 0;
  bool operator==(const Played&) const = default;
};

// A position as a page draws it, so that no script need know a game.
struct Picture {
  struct Row {
    enum class Kind : std::uint8_t {
      kLaid,
      kLarge,  // For a game with few cards on the table.
      kHand,   // Small, and left out while the game is being played.
    };
    Kind kind = Kind::kLaid;
    std::string label;
    std::vector<Card> cards;
    std::size_t hidden = 0;  // How many more lie face down.
    std::size_t fresh = 0;   // How many of the last cards have just come.
    std::optional<Score> value;
  };
  struct Place {
    std::optional<std::size_t> seat;
    std::string title;  // Of a place that is no seat.
    std::string remark;
    std::string unit;  // What the seat's score counts, if that needs saying.
    std::vector<Row> rows;
  };

  std::string facts;
  std::vector<Place> places;
  std::vector<std::vector<Cell>> grid;
};

// A move as a button, or as a card of the hand and the seat that it goes to.
struct MoveOffer {
  Move move = 0;
  std::string label;
  char key = 0;  // A letter or digit that makes it.
  std::optional<Card> card;
  std::optional<std::size_t> target;
  std::string problem;  // Why it is not allowed; empty if it is.
};

// All that a look is made for. All but the header must outlive it.
struct Sitting {
  const GameLook* game;
  const Rules* rules;
  Header header;
  const Voice* voice;
};

// It uses the functions of the GameLook, and shows the rest plainly.
class Look {
 public:
  explicit Look(Sitting sitting) : sitting_(std::move(sitting)) {}
  virtual ~Look() = default;

  const GameLook& game() const { return *sitting_.game; }
  const Rules& rules() const { return *sitting_.rules; }
  const Header& header() const { return sitting_.header; }
  const Voice& voice() const { return *sitting_.voice; }
  const std::string& name(std::size_t seat) const { return header().seats.at(seat).name; }

  virtual std::string card(Card number) const;
  std::string cards(const std::vector<Card>& numbers) const;
  virtual bool is_red(Card /*number*/) const { return false; }

  // The name of the key that makes the move, or nothing.
  std::string key_of(Move move) const;

  // These give text in the voice's language.
  virtual std::string describe(Played played) const;
  // The same for a move that may be withheld.
  std::string describe_seen(Played played) const;
  virtual std::vector<std::string> table_lines(const Table& table) const;
  // What the table holds besides cards.
  virtual std::vector<std::string> facts(const Table& table) const;
  // A seat's score so far, for a client that has only the table: the first value that it shows.
  virtual Score score(const Table& table, std::size_t seat) const;
  // What a move brought about that the next table no longer shows, such as a round's result.
  virtual std::string news(const Table& after) const;
  // How each score came about, from an onlooker's tables after 0 to all of the game's moves.
  using TableAfter = std::function<Table(std::size_t moves)>;
  virtual std::vector<std::string> working(std::size_t /*moves*/,
                                           const TableAfter& /*table_after*/) const {
    return {};
  }
  // What to type, for someone whose turn it is.
  virtual std::string hint(const View& view) const;

  // `recent` are the moves that led here and are to be marked, the oldest first.
  virtual Picture picture(const Table& table, std::span<const Played> recent) const;
  // Makes it the table before its last move, so that a page can play a referee's bots out in turn.
  virtual void take_back(Table& /*table*/, Played /*last*/) const {}
  virtual std::vector<MoveOffer> offers(const Table& table, std::size_t seat,
                                        const View& view) const;

  // The move that was typed, legal or not. Throws std::invalid_argument, in words for the player.
  virtual Move parse_move(std::string_view typed) const;

 private:
  Sitting sitting_;
};

// Weighs the moves of one game for a review. It gets only what the seat to move knew.
class Coach {
 public:
  struct Weighing {
    Move best = 0;
    double loss = 0;
    bool is_clear = false;  // Whether the loss is more than the noise of an estimate.
  };

  virtual ~Coach() = default;
  virtual Weighing weigh(const View& view, const Table& table, Move played) = 0;

  virtual Wording move_name(Move move) const = 0;
  virtual Wording loss_words(double loss) const = 0;
  // What the figures mean, and what they assume.
  virtual Wording method() const = 0;
};

// An option that the set-up screen offers.
struct Setting {
  Wording label;
  std::string option;
  Wording unset;  // What it is called when left out.
  std::vector<OptionValue> values;
};

// Every member but `game` may be left out, and is then plain. Later releases may add members at the
// end, so use named initialisers.
struct GameLook {
  std::string game;    // Its rule sets' name without the version: "my-game" for "my-game-1".
  Wording title;       // "My Game"
  Wording summary;     // "a bluffing game for two"
  std::string manual;  // The rules, as Markdown in lines of at most 78 columns.

  // A card's face, such as "10♥".
  std::function<std::string(Card card)> card;
  // A move that was made, such as "Sample guessed higher".
  std::function<Wording(const Header& header, std::size_t seat, Move move)> describe;
  // A position, as lines for the terminal; a web page draws the Table itself. A referee's table is
  // checked only at the game's end, so read it with at(): std::out_of_range is taken to mean that
  // the referee lied.
  std::function<std::vector<std::string>(const Header& header, const Table& table)> table;
  // What the last move brought about that this table no longer shows, or nothing.
  std::function<Wording(const Header& header, const Table& table)> news;
  // Another way to type a move, besides its spelling in Rules::moves.
  std::function<std::optional<Move>(std::string_view typed)> parse_move;

  std::function<std::unique_ptr<Look>(Sitting sitting)> make_look;
  // Without this, or where it gives null, a game has no review. The look outlives the coach.
  std::function<std::unique_ptr<Coach>(const Look& look)> make_coach;
  std::vector<Setting> settings;
  // By a language's code, and then by the English of a msg() or of a paragraph of the manual.
  std::map<std::string, std::map<std::string, std::string>> translations;
  // By a move's name: a letter in lower case, a digit, "space", "up", "down", "left" or "right".
  // Moves that are called as the last four get the arrows.
  std::map<std::string, std::string> keys;
};

}  // namespace playproof
