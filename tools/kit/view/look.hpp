// How a game reads to a person. The base class shows any game plainly; a game overrides what it
// can say better. A look works from a Table alone, so it serves local play, remote play and
// replays alike.
#pragma once

#include <string>
#include <vector>

#include "common/message.hpp"
#include "engine/core/table.hpp"
#include "playproof/record.hpp"
#include "tools/kit/view/picture.hpp"

namespace playproof {

struct GameEntry;
class Timeline;

struct Played {
  static constexpr Move kWithheld = UINT16_MAX;  // No game has a move of this number.

  std::size_t seat = 0;
  Move move = 0;
  bool operator==(const Played&) const = default;
};

// What a seat, or Table::kOnlooker, may know of these moves while the game is on.
std::vector<Played> as_seen_by(std::size_t viewer, std::span<const Played> moves,
                               const Rules& rules);

// All that a look is made for. All but the header must outlive it.
struct Sitting {
  const GameEntry* game;
  const Rules* rules;
  Header header;
  const Voice* voice;
};

class Look {
 public:
  explicit Look(Sitting sitting) : sitting_(std::move(sitting)) {}
  virtual ~Look() = default;

  const GameEntry& game() const { return *sitting_.game; }
  const Rules& rules() const { return *sitting_.rules; }
  const Header& header() const { return sitting_.header; }
  const Voice& voice() const { return *sitting_.voice; }
  const std::string& name(std::size_t seat) const { return header().seats.at(seat).name; }

  virtual std::string card(Card number) const { return rules().cards[number]; }
  std::string cards(const std::vector<Card>& numbers) const;
  virtual bool is_red(Card /*number*/) const { return false; }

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
  virtual std::string news(const Table& /*after*/) const { return {}; }
  // How each score came about.
  virtual std::vector<std::string> working(Timeline& /*game*/) const { return {}; }
  // What to type, for someone whose turn it is.
  virtual std::string hint(const View& view) const;

  // `recent` are the moves that led here and are to be marked, the oldest first.
  virtual Picture picture(const Table& table, std::span<const Played> recent) const;
  virtual std::vector<MoveOffer> offers(const Table& table, std::size_t seat,
                                        const View& view) const;

  // The move that was typed, legal or not. Throws Mistake.
  virtual Move parse_move(std::string_view typed) const;

 private:
  Sitting sitting_;
};

std::string option_text(const OptionValue& value);
// "calc-1", or "blackjack-1 (rounds 20)".
std::string rules_text(const std::string& rules, const Options& options);

}  // namespace playproof
