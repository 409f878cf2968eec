// The games of a log that a write-up is likely to point at. However long the log is, they are few.
#pragma once

#include <map>

#include "tools/kit/report/document.hpp"

namespace playproof {

class NotableGames {
 public:
  // Each checked line of the log, and then its audit.
  void see(const LogLine& line);
  void choose(const Audit& audit);

  // Then the log's text, as far as it is wanted. A line takes its bytes from `room`, or is left
  // out.
  bool wants_lines_after(std::size_t number) const;
  void take_line(std::size_t number, std::string_view text, std::size_t& room);

  // It has no cells if there is no such game.
  Listing listing(const Voice& voice) const;

 private:
  // A tournament's entrant by their number, or a refereed player by their key.
  using Who = std::pair<std::size_t, KeyBytes>;
  struct Game {
    std::size_t line = 0;
    std::uint64_t slot = 0;
    Who who;
    std::string name;
    std::optional<Score> score;
    Message why;
    std::string text;
  };

  std::map<Who, Game> best_;
  std::map<Who, Game> forfeits_;  // The first of each.
  std::map<std::size_t, Game> faulty_;
  std::vector<Game> chosen_;
};

}  // namespace playproof
