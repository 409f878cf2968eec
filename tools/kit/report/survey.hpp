// What checked items say together: their verdicts, the games posted twice, and the ranking.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "tools/kit/report/leaderboard.hpp"
#include "tools/kit/report/tally.hpp"
#include "tools/kit/scan/items.hpp"

namespace playproof {

struct Checked {
  std::string source;
  Report report;
  std::string duplicate_of;  // The source of an earlier item with the same deal and moves.
  bool is_ranked = false;
};

class Survey {
 public:
  // Without `ranks` it keeps no leaderboard, which saves memory.
  explicit Survey(bool ranks) : ranks_(ranks) {}

  Checked add(const Item& item, Report report);

  const Tally& tally() const { return tally_; }
  std::vector<Leaderboard::Board> boards() const { return leaderboard_.boards(); }
  // "4 checked: 3 valid, 1 invalid."
  Message summary() const;

 private:
  // Where a game was first seen, in few bytes, since a thread can hold very many.
  struct Place {
    std::size_t line;
    std::uint32_t file;
    bool valid;
  };

  std::string earlier_source(const Item& item, const Report& report);

  bool ranks_;
  Tally tally_;
  Leaderboard leaderboard_;
  std::vector<std::string> files_;
  std::map<std::array<std::uint8_t, 16>, Place> places_;
  std::size_t reposts_ = 0;
};

}  // namespace playproof
