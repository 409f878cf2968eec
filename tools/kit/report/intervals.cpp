#include "tools/kit/report/intervals.hpp"

// The inputs are always in range, and the error texts would bring iostreams into the page.
#define BOOST_MATH_DOMAIN_ERROR_POLICY ignore_error
#define BOOST_MATH_POLE_ERROR_POLICY ignore_error
#define BOOST_MATH_OVERFLOW_ERROR_POLICY ignore_error
#define BOOST_MATH_EVALUATION_ERROR_POLICY ignore_error
#define BOOST_MATH_ROUNDING_ERROR_POLICY ignore_error
#define BOOST_MATH_PROMOTE_DOUBLE_POLICY false

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>

namespace playproof {
namespace {

constexpr double kZ = 1.959964;

// Of one game's merit.
struct Estimate {
  double centre = 0;
  double margin = 0;
};

// As Agresti and Coull do for a rate, it adds two best games and two worst. Without them, an
// entrant who came last in each of a few games would seem sure to do so always.
Estimate points_estimate(const Form& form, double games, double most) {
  const double padded = games + 4;
  const double mean = (form.mean * games + 2 * most) / padded;
  const double squares = form.squares + games * std::pow(form.mean - mean, 2) +
                         2 * std::pow(mean, 2) + 2 * std::pow(most - mean, 2);
  return {mean, kZ * std::sqrt(squares) / padded};
}

std::optional<Estimate> mean_estimate(const Form& form, double games) {
  if (games < 10) return std::nullopt;
  const double freedom = games - 1;
  const double quantile = boost::math::quantile(boost::math::students_t(freedom), 0.975);
  return Estimate{form.mean, quantile * std::sqrt(form.squares / freedom / games)};
}

double most_half_points(const Manifest& manifest) {
  return 2 * static_cast<double>(manifest.table - 1);
}

std::optional<Estimate> estimate_of(const Audit& audit, std::size_t row) {
  const Manifest& manifest = audit.event->manifest();
  const auto games = static_cast<double>(audit.standings[row].games);
  if (manifest.refereed() || games == 0) return std::nullopt;
  if (manifest.scoring == Scoring::kMean) return mean_estimate(audit.forms[row], games);
  return points_estimate(audit.forms[row], games, most_half_points(manifest));
}

// Of the two rows' means. At one table, what one gains the other tends to lose. Where the games do
// not show it, this gives the worst that their share of common games allows.
double correlation(const Audit& audit, std::size_t one, std::size_t other) {
  const Form& first = audit.forms[one];
  const Form& second = audit.forms[other];
  if (first.against.empty() || first.squares == 0 || second.squares == 0) {
    return -static_cast<double>(audit.event->manifest().table - 1) /
           static_cast<double>(audit.standings.size() - 1);
  }
  const Form::Meetings& met = first.against[other];
  const double cross =
      met.products - second.mean * met.own_merit - first.mean * second.against[one].own_merit +
      static_cast<double>(met.ahead + met.level + met.behind) * first.mean * second.mean;
  return std::min(0.0, cross / std::sqrt(first.squares * second.squares));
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
  const auto estimate = estimate_of(audit, row);
  if (!estimate) return std::nullopt;
  const Interval of_one{estimate->centre - estimate->margin, estimate->centre + estimate->margin};
  const Manifest& manifest = audit.event->manifest();
  if (manifest.scoring == Scoring::kMean) return of_one;
  const double half_points_to_total = static_cast<double>(audit.standings[row].games) / 2;
  return Interval{std::max(0.0, of_one.low) * half_points_to_total,
                  std::min(most_half_points(manifest), of_one.high) * half_points_to_total};
}

// Points are compared game for game, since one entrant may have played more.
std::optional<bool> is_apart_from_next(const Audit& audit, std::size_t row) {
  if (audit.event->manifest().refereed() || row + 1 >= audit.standings.size()) return std::nullopt;
  const auto upper = estimate_of(audit, row);
  const auto lower = estimate_of(audit, row + 1);
  if (!upper || !lower) return false;
  return upper->centre - lower->centre >
         std::sqrt(std::pow(upper->margin, 2) + std::pow(lower->margin, 2) -
                   2 * correlation(audit, row, row + 1) * upper->margin * lower->margin);
}

}  // namespace playproof
