// A game at a glance, for lists. It follows the listed moves and checks no signature and no bot,
// so it is quick, and no verdict.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "tools/kit/view/catalogue.hpp"

namespace playproof {

struct GameSummary {
  Record record;
  std::vector<Score> scores;  // None while a referee holds the cards.
  std::vector<std::size_t> winners;
  bool finished = false;
  bool has_only_score = false;      // It is neither won nor lost.
  std::optional<std::size_t> seat;  // The player's, where there is exactly one.

  // These throw BadData for a game that cannot be read or followed.
  static GameSummary of(Record record, const Catalogue& catalogue);
  static GameSummary of_file(std::string_view text, const Catalogue& catalogue);

  bool won_by(std::size_t some_seat) const;
  // "Blackjack (Rounds: 20), certified".
  Message title(const Catalogue& catalogue) const;
  // "won with 24".
  Message result() const;
  // "Sample B won: Sample A 12, Sample B 40", for a game of an event.
  Message account() const;
};

struct GameFilter {
  std::optional<std::string> name;  // Without it, `won` and `lost` are about the game's one player.
  bool won = false;
  bool lost = false;

  bool passes(const GameSummary& game) const;
};

// Games played, the win rate and the best win, for each set-up apart.
class PersonalFigures {
 public:
  struct Line {
    Message words;
    std::size_t game;  // The best win, or else the game that was added last.
  };

  // `game` is the caller's number for it. A game counts once it has ended, if one player played it.
  void add(const GameSummary& summary, std::size_t game, const Catalogue& catalogue);
  std::vector<Line> lines() const;

 private:
  struct Figures {
    std::size_t played = 0;
    std::size_t won = 0;
    std::optional<Score> best;
    std::size_t game = 0;
    Message title;
  };
  std::map<std::string, Figures> by_title_;
};

}  // namespace playproof
