#include "tools/kit/report/paired_wins.hpp"

#include <cmath>

namespace playproof {

std::optional<std::size_t> PairedWins::Estimate::better() const {
  if (low > 0) return 0;
  return high < 0 ? std::optional<std::size_t>(1) : std::nullopt;
}

bool PairedWins::Estimate::is_level() const {
  return low >= -0.01 && high <= 0.01;
}

void PairedWins::add(bool first_won, bool second_won) {
  ++(first_won != second_won ? alone_[first_won ? 0 : 1] : first_won ? both_ : neither_);
}

// Gamblers bet in every game that the bot leads by more than `lead`, each with their own share of
// their money. If it does not, the bets are at best fair, and by Ville's inequality the gamblers
// ever grow 40 times as rich with a chance of at most 2.5%.
double PairedWins::least_lead_of(std::size_t bot) const {
  const auto won = static_cast<double>(alone_[bot]);
  const auto lost = static_cast<double>(alone_[1 - bot]);
  const auto tied = static_cast<double>(both_ + neither_);
  const auto is_refuted = [&](double lead) {
    constexpr int kGamblers = 10;
    double wealth = 0;
    for (int gambler = 0; gambler < kGamblers; ++gambler) {
      const double share = 0.9 * std::pow(0.6, gambler);
      const double kept = 1 - share;
      const double prize = share / (1 + lead);
      wealth += std::exp(won * std::log(kept + 2 * prize) + tied * std::log(kept + prize) +
                         lost * std::log(kept));
    }
    return wealth >= 40 * kGamblers;
  };
  // On a grid, so that the bound can be printed whole and is rounded to the safe side.
  constexpr int kSteps = 10'000;
  int refuted = -kSteps;
  for (int standing = kSteps; standing - refuted > 1;) {
    const int middle = refuted + (standing - refuted) / 2;
    (is_refuted(static_cast<double>(middle) / kSteps) ? refuted : standing) = middle;
  }
  return static_cast<double>(refuted) / kSteps;
}

PairedWins::Estimate PairedWins::estimate() const {
  if (games() == 0) return {};
  const double lead = static_cast<double>(alone_[0]) - static_cast<double>(alone_[1]);
  return {lead / static_cast<double>(games()), least_lead_of(0), 0 - least_lead_of(1)};
}

std::optional<std::uint64_t> PairedWins::unpaired_games() const {
  const auto all = static_cast<double>(games());
  const auto spread = [&](std::uint64_t count) {
    return static_cast<double>(count) * (1 - static_cast<double>(count) / all);
  };
  const double lead = static_cast<double>(alone_[0]) - static_cast<double>(alone_[1]);
  const double paired = static_cast<double>(alone_[0] + alone_[1]) - lead * lead / all;
  if (games() == 0 || paired <= 0) return std::nullopt;
  return std::llround(all * (spread(of(0)) + spread(of(1))) / paired);
}

}  // namespace playproof
