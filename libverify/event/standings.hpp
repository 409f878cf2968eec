#pragma once

#include <map>

#include "libverify/event/log_line.hpp"

namespace playproof {

// With more entrants, a table of every pair would be too large to keep or to read.
constexpr std::size_t kMostHeadToHead = 64;

// What a tournament shows of an entrant, beyond the row that its closing line signs.
struct Form {
  struct Meetings {
    std::uint64_t ahead = 0;
    std::uint64_t level = 0;
    std::uint64_t behind = 0;
    // Summed over those games, to tell how the two entrants' results depend on each other.
    double own_merit = 0;
    double products = 0;
  };

  double mean = 0;                // Of one game's merit.
  double squares = 0;             // The sum of squared distances from that mean.
  std::vector<Meetings> against;  // By row; empty with one seat, or past kMostHeadToHead.
};

// Scores games as `placement-1`, `mean-1`, `best-1`, `best-2` or `wins-1`.
class Standings {
 public:
  explicit Standings(const Manifest& manifest);

  // Takes a start line or a game that has no fault.
  void add(const LogLine& line);
  // Takes a member who has joined or changed. A new key goes on with the old one's row.
  void follow(const Entrant& member, const std::optional<KeyBytes>& replaced);
  std::uint64_t attempts_used(const KeyBytes& player) const;
  // Best first; equals stay in the order of the manifest, or of their first game.
  std::vector<Standing> ranked() const;
  // In the same order. A referee's event has none.
  std::vector<Form> forms() const;

 private:
  std::vector<std::size_t> ranking() const;
  void add_meetings(const LogLine& line, std::span<const Score> merits);
  void add_refereed(const LogLine& line);
  void add_finished(const LogLine& line, Standing& row) const;

  Scoring scoring_;
  std::vector<Standing> rows_;
  std::vector<Form> forms_;
  std::map<KeyBytes, std::size_t> players_;
};

bool ranks_above(const Standing& one, const Standing& other, Scoring scoring);

// "points", "mean" or "best"; and its value, such as "12.5", or nothing.
std::string_view merit_name(Scoring scoring);
std::string merit_text(const Standing& row, Scoring scoring);
// Always with a full stop before the decimals, whatever the C locale.
std::string decimal(double value, int places);

}  // namespace playproof
