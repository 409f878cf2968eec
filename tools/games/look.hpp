// How a game reads to a person. The base class shows any game plainly; a game overrides what it
// can say better. A look works from a Table alone, so it serves local play, remote play and
// replays alike.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "playproof/record.hpp"

namespace playproof {

class Timeline;

struct Played {
  std::size_t seat = 0;
  Move move = 0;
  bool operator==(const Played&) const = default;
};

class Look {
 public:
  Look(const Rules& rules, Header header) : rules_(&rules), header_(std::move(header)) {}
  virtual ~Look() = default;

  const Rules& rules() const { return *rules_; }
  const Header& header() const { return header_; }
  const std::string& name(std::size_t seat) const { return header_.seats[seat].name; }

  virtual std::string card(Card number) const { return rules_->cards[number]; }
  std::string cards(const std::vector<Card>& numbers) const;
  virtual std::string describe(Played played) const;
  virtual std::vector<std::string> table_lines(const Table& table) const;
  // What a move brought about that the next table no longer shows, such as a round's result.
  virtual std::string news(const Table& /*after*/) const { return {}; }
  // How each score came about.
  virtual std::vector<std::string> working(Timeline& /*game*/) const { return {}; }

  // What to type, for someone whose turn it is.
  virtual std::string hint(const View& view) const;
  // The move that was typed, legal or not. Throws std::invalid_argument with what is wrong.
  virtual Move parse_move(std::string_view typed) const;
  // For a remote player, who gets only tables. Nothing if the game cannot be played so.
  virtual std::unique_ptr<View> view_of(const Table& /*table*/, std::size_t /*seat*/) const {
    return nullptr;
  }

 private:
  const Rules* rules_;
  Header header_;
};

std::vector<Move> legal_moves(const View& view);
// Throws std::out_of_range for a table without it.
const Zone& zone_named(const std::vector<Zone>& zones, std::string_view name);
std::string fact(const Table& table, const std::string& name);
std::int64_t number_fact(const Table& table, const std::string& name);
std::string option_text(const OptionValue& value);

}  // namespace playproof
