#include "tools/kit/report/intervals.hpp"

#include <algorithm>
#include <cmath>

namespace playproof {
namespace {

constexpr double kZ = 1.959964;

// As Agresti and Coull do for a rate, it adds two best games and two worst. Without them, an
// entrant who came last in each of a few games would seem sure to do so always.
Interval points_interval(const Form& form, double games, double most) {
  const double padded = games + 4;
  const double mean = (form.mean * games + 2 * most) / padded;
  const double squares = form.squares + games * std::pow(form.mean - mean, 2) +
                         2 * std::pow(mean, 2) + 2 * std::pow(most - mean, 2);
  const double margin = kZ * std::sqrt(squares) / padded;
  const double half_points_to_total = games / 2;
  return {std::max(0.0, mean - margin) * half_points_to_total,
          std::min(most, mean + margin) * half_points_to_total};
}

// Student's, with the quantile from Fisher's series, which is within 0.2% from 10 games on.
std::optional<Interval> mean_interval(const Form& form, double games) {
  if (games < 10) return std::nullopt;
  const double freedom = games - 1;
  const double quantile =
      kZ + (std::pow(kZ, 3) + kZ) / (4 * freedom) +
      (5 * std::pow(kZ, 5) + 16 * std::pow(kZ, 3) + 3 * kZ) / (96 * freedom * freedom);
  const double margin = quantile * std::sqrt(form.squares / freedom / games);
  return Interval{form.mean - margin, form.mean + margin};
}

}  // namespace

WinRate win_rate(const Standing& row) {
  if (row.games == 0) return {};
  const auto games = static_cast<double>(row.games);
  const double rate = static_cast<double>(row.wins) / games;
  const double spread = kZ * kZ / games;
  const double centre = (rate + spread / 2) / (1 + spread);
  const double margin =
      kZ * std::sqrt(rate * (1 - rate) / games + spread / games / 4) / (1 + spread);
  return {rate, std::max(0.0, centre - margin), std::min(1.0, centre + margin)};
}

std::optional<Interval> merit_interval(const Audit& audit, std::size_t row) {
  const Manifest& manifest = audit.event->manifest();
  const auto games = static_cast<double>(audit.standings[row].games);
  if (manifest.refereed() || games == 0) return std::nullopt;
  if (manifest.scoring == Scoring::kMean) return mean_interval(audit.forms[row], games);
  return points_interval(audit.forms[row], games, 2 * static_cast<double>(manifest.table - 1));
}

// Intervals that do not overlap are enough however the two entrants' results depend on each other.
// Points are compared game for game, since one entrant may have played more.
std::optional<bool> is_apart_from_next(const Audit& audit, std::size_t row) {
  const Manifest& manifest = audit.event->manifest();
  if (manifest.refereed() || row + 1 >= audit.standings.size()) return std::nullopt;
  const auto upper = merit_interval(audit, row);
  const auto lower = merit_interval(audit, row + 1);
  const auto divisor = [&](std::size_t of_row) {
    return manifest.scoring == Scoring::kMean ? 1
                                              : static_cast<double>(audit.standings[of_row].games);
  };
  return upper && lower && upper->low / divisor(row) > lower->high / divisor(row + 1);
}

}  // namespace playproof
