// What the built-in games offer beyond the public interface, which is frozen.
#pragma once

#include <memory>

#include "common/message.hpp"
#include "playproof/game.hpp"

namespace playproof {

struct Rules::Extras {
  // Rules::check_options, as a message. Null if the game takes no options.
  Message (*options_problem)(const Options& options, std::size_t seats) = nullptr;
  // What a remote player, who gets only tables, may do. A referee of a game without it lists the
  // legal moves. Throws std::out_of_range for a table that the game cannot have.
  std::unique_ptr<View> (*view_of)(const Table& table, std::size_t seat) = nullptr;
  // A bot that takes milliseconds a move. No code may name it, so that any code is quick to check.
  std::string_view costly_bot;
  // Its best score is mostly luck, so an event with a limit on attempts counts wins.
  bool ranks_by_wins = false;
};

// A view whose reasons can be translated.
class WordedView : public View {
 public:
  virtual Message broken_rule(Move move) const = 0;
  std::string why_illegal(Move move) const final { return broken_rule(move).english(); }
};

// View::why_illegal of any game, as a message.
Message broken_rule(const View& view, Move move);
// What is wrong with the options of any game, or nothing.
Message options_problem(const Rules& rules, const Options& options, std::size_t seats);
bool can_rebuild_views(const Rules& rules);
bool is_costly_bot(const Rules& rules, std::string_view bot);
// The others, in their order.
std::vector<Bot> quick_bots(const Rules& rules);

}  // namespace playproof
