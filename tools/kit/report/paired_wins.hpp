// Which of two bots wins more, from games that both played on the same deals.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

namespace playproof {

class PairedWins {
 public:
  // Of the first bot's win rate minus the second's.
  struct Estimate {
    double difference = 0;
    // With a chance of at least 95% the truth lies between these at every look, however many.
    double low = -1;
    double high = 1;

    // 0 for the first, and 1 for the second.
    std::optional<std::size_t> better() const;
    // Whether the two are within a percentage point of each other.
    bool is_level() const;
    bool is_clear() const { return better() || is_level(); }
  };

  void add(bool first_won, bool second_won);

  std::uint64_t games() const { return alone_[0] + alone_[1] + both_ + neither_; }
  std::uint64_t of(std::size_t bot) const { return alone_.at(bot) + both_; }
  Estimate estimate() const;
  // How many games on separate deals would be as precise. Nothing if the pairs never varied.
  std::optional<std::uint64_t> unpaired_games() const;

 private:
  double least_lead_of(std::size_t bot) const;

  std::array<std::uint64_t, 2> alone_{};
  std::uint64_t both_ = 0;
  std::uint64_t neither_ = 0;
};

}  // namespace playproof
