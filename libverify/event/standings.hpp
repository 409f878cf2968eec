#pragma once

#include <map>

#include "libverify/event/log_line.hpp"

namespace playproof {

// Scores games as `placement-1`, `mean-1` or `best-1`.
class Standings {
 public:
  explicit Standings(const Manifest& manifest);

  // Takes a start line or a game that has no fault.
  void add(const LogLine& line);
  std::uint64_t attempts_used(const KeyBytes& player) const;
  // Best first; equals stay in the order of the manifest, or of their first game.
  std::vector<Standing> ranked() const;

 private:
  void add_refereed(const LogLine& line);

  Scoring scoring_;
  std::vector<Standing> rows_;
  std::map<KeyBytes, std::size_t> players_;
};

bool ranks_above(const Standing& one, const Standing& other, Scoring scoring);

}  // namespace playproof
