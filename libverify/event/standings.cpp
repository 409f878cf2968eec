#include "libverify/event/standings.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <numeric>

#include "common/cat.hpp"
#include "engine/core/words.hpp"
#include "libverify/record/stand_ins.hpp"

namespace playproof {
namespace {

bool has_forfeited(const LogLine& line, std::size_t seat) {
  return (line.ending->kind == Ending::Kind::kForfeit && line.ending->seat == seat) ||
         stand_in_for(line.stand_ins, seat) != nullptr;
}

Score half_points(const LogLine& line, std::size_t seat) {
  const std::vector<Score>& scores = line.ending->scores;
  if (has_forfeited(line, seat)) return 0;
  if (line.ending->kind == Ending::Kind::kForfeit) return scores.size();
  Score points = 0;
  for (std::size_t other = 0; other < scores.size(); ++other) {
    if (other == seat) continue;
    const bool is_beaten = has_forfeited(line, other) || scores[other] < scores[seat];
    points += is_beaten ? 2 : scores[other] == scores[seat] ? 1 : 0;
  }
  return points;
}

}  // namespace

Standings::Standings(const Manifest& manifest) : scoring_(manifest.scoring) {
  for (const Entrant& entrant : manifest.entrants) {
    if (entrant.key) players_[*entrant.key] = rows_.size();
    rows_.push_back({.name = entrant.name,
                     .key = entrant.key,
                     .key_replaced = entrant.key_replaced,
                     .membership = entrant.membership});
    if (!is_refereed(scoring_)) rows_.back().merit = 0;
  }
  if (is_refereed(scoring_)) return;
  const bool has_pairs = scoring_ == Scoring::kPlacement && rows_.size() <= kMostHeadToHead;
  forms_.assign(rows_.size(),
                {.against = std::vector<Form::Meetings>(has_pairs ? rows_.size() : 0)});
}

void Standings::add(const LogLine& line) {
  if (is_refereed(scoring_)) {
    add_refereed(line);
    return;
  }
  const Ending& ending = *line.ending;
  std::array<Score, kMaxSeats> merits{};
  for (std::size_t seat = 0; seat < line.entrants.size(); ++seat) {
    Standing& row = rows_[line.entrants[seat]];
    const bool forfeited = has_forfeited(line, seat);
    ++row.games;
    row.forfeits += forfeited ? 1 : 0;
    row.wins += std::ranges::count(line.winners, seat);
    merits.at(seat) = scoring_ == Scoring::kPlacement ? half_points(line, seat)
                      : forfeited                     ? 0
                                                      : ending.scores[seat];
    *row.merit += merits[seat];
    // Welford's method, since a sum of squares would lose a small spread among large scores.
    Form& form = forms_[line.entrants[seat]];
    const auto merit = static_cast<double>(merits[seat]);
    const double surprise = merit - form.mean;
    form.mean += surprise / static_cast<double>(row.games);
    form.squares += surprise * (merit - form.mean);
  }
  if (!forms_[0].against.empty()) add_meetings(line, std::span(merits).first(line.entrants.size()));
}

void Standings::add_meetings(const LogLine& line, std::span<const Score> merits) {
  for (std::size_t seat = 0; seat < merits.size(); ++seat) {
    for (std::size_t other = 0; other < merits.size(); ++other) {
      Form::Meetings& met = forms_[line.entrants[seat]].against[line.entrants[other]];
      met.ahead += merits[seat] > merits[other] ? 1 : 0;
      met.level += merits[seat] == merits[other] && seat != other ? 1 : 0;
      met.behind += merits[seat] < merits[other] ? 1 : 0;
      met.own_merit += static_cast<double>(merits[seat]);
      met.products += static_cast<double>(merits[seat] * merits[other]);
    }
  }
}

void Standings::add_refereed(const LogLine& line) {
  const auto [place, is_new] = players_.emplace(*line.player->key, rows_.size());
  if (is_new) rows_.push_back({.name = line.player->name, .key = line.player->key});
  Standing& row = rows_[place->second];
  if (!line.ending) {
    ++row.games;
  } else if (line.ending->kind == Ending::Kind::kVoided) {
    row.games -= std::min<std::uint64_t>(row.games, 1);
    ++row.voided;
  } else if (!line.ending->has_result()) {
    ++row.forfeits;
  } else {
    add_finished(line, row);
  }
}

void Standings::add_finished(const LogLine& line, Standing& row) const {
  const std::vector<Score>& scores = line.ending->scores;
  const bool won = std::ranges::count(line.winners, 0) > 0;
  const bool wins_come_first = scoring_ != Scoring::kBest;
  if (wins_come_first && won && row.wins == 0) row.merit.reset();
  if ((!wins_come_first || won || row.wins == 0) && row.merit < scores[0]) {
    row.merit = scores[0];
    row.best_slot = line.slot;
  }
  row.wins += won ? 1 : 0;
  if (scoring_ != Scoring::kWins) return;
  row.tiebreak += scores.size() == 1 ? scores[0] : std::ranges::count_if(scores, [&](Score other) {
    return other < scores[0];
  });
}

void Standings::follow(const Entrant& member, const std::optional<KeyBytes>& replaced) {
  const std::size_t place = replaced ? players_.at(*replaced) : rows_.size();
  const auto [known, is_new_key] = players_.emplace(*member.key, place);
  if (is_new_key && !replaced) rows_.emplace_back();
  Standing& row = rows_[known->second];
  row.name = member.name;
  row.key = member.key;
  row.key_replaced = member.key_replaced;
  row.membership = member.membership;
}

std::uint64_t Standings::attempts_used(const KeyBytes& player) const {
  const auto found = players_.find(player);
  return found == players_.end() ? 0 : rows_[found->second].games;
}

std::vector<std::size_t> Standings::ranking() const {
  std::vector<std::size_t> order(rows_.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, [&](std::size_t one, std::size_t other) {
    return ranks_above(rows_[one], rows_[other], scoring_);
  });
  return order;
}

std::vector<Standing> Standings::ranked() const {
  std::vector<Standing> rows;
  rows.reserve(rows_.size());
  for (const std::size_t row : ranking()) rows.push_back(rows_[row]);
  return rows;
}

std::vector<Form> Standings::forms() const {
  if (forms_.empty()) return {};
  const std::vector<std::size_t> order = ranking();
  std::vector<Form> forms;
  forms.reserve(order.size());
  for (const std::size_t row : order) {
    Form& form = forms.emplace_back(forms_[row]);
    for (std::size_t place = 0; place < form.against.size(); ++place)
      form.against[place] = forms_[row].against[order[place]];
  }
  return forms;
}

bool ranks_above(const Standing& one, const Standing& other, Scoring scoring) {
  if (!one.has_place() || !other.has_place()) return one.has_place();
  if (scoring == Scoring::kWins)
    return std::pair(one.wins, one.tiebreak) > std::pair(other.wins, other.tiebreak);
  if (scoring == Scoring::kBestWin && (one.wins > 0) != (other.wins > 0)) return one.wins > 0;
  if (scoring != Scoring::kMean) return one.merit > other.merit;
  if (one.games == 0 || other.games == 0) return one.games > other.games;
  return *one.merit * other.games > *other.merit * one.games;
}

std::string_view merit_name(Scoring scoring) {
  constexpr std::array<std::string_view, 3> kNames{"points", "mean", "best"};
  return kNames.at(static_cast<std::size_t>(std::min(scoring, Scoring::kBest)));
}

std::string merit_text(const Standing& row, Scoring scoring) {
  if (!row.merit || (scoring == Scoring::kMean && row.games == 0)) return {};
  if (scoring == Scoring::kPlacement) return cat(*row.merit / 2, *row.merit % 2 == 0 ? "" : ".5");
  if (is_refereed(scoring)) return format_score(*row.merit);
  return decimal(static_cast<double>(*row.merit) / static_cast<double>(row.games), 3);
}

// std::to_chars would need no repair, but older standard libraries lack it for a double.
std::string decimal(double value, int places) {
  std::string text(static_cast<std::size_t>(std::snprintf(nullptr, 0, "%.*f", places, value)), ' ');
  std::snprintf(text.data(), text.size() + 1, "%.*f", places, value);
  if (places <= 0 || !std::isfinite(value)) return text;
  // The locale's separator may be several bytes long.
  const std::size_t separator = text.find_first_not_of("-0123456789");
  return text.replace(separator, text.size() - static_cast<std::size_t>(places) - separator, ".");
}

}  // namespace playproof
