// The games in a log, line by line and with nothing checked. A game's number is its slot.
#pragma once

#include <map>

#include "tools/kit/view/summary.hpp"

namespace playproof {

class LogGames {
 public:
  explicit LogGames(const Catalogue& catalogue) : catalogue_(&catalogue) {}

  struct Game {
    std::uint64_t number = 0;
    Record record;
  };
  // Nothing for a line of another kind. Throws BadData for one that cannot be read, or that is from
  // another event than the manifest's.
  std::optional<Game> read(std::string_view text, std::size_t line);

  // The start line of each game that has not ended so far, by its number.
  const std::map<std::uint64_t, std::size_t>& begun() const { return begun_; }
  // About those, and about lines that `read` refused past the first few.
  std::vector<Message> closing_notes(bool is_at_end = true) const;
  // Counts a line that could not be listed, and tells whether it is among the few worth naming.
  bool names_next_problem() { return ++problems_ <= kMostNamed; }

 private:
  static constexpr std::size_t kMostNamed = 20;

  const Catalogue* catalogue_;
  bool is_first_line_ = true;
  std::optional<EventId> event_;
  std::map<std::uint64_t, std::size_t> begun_;
  std::size_t problems_ = 0;
};

}  // namespace playproof
