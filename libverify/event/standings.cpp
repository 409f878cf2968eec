#include "libverify/event/standings.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>

#include "common/cat.hpp"

namespace playproof {
namespace {

Score half_points(const Ending& ending, std::size_t seat) {
  const std::vector<Score>& scores = ending.scores;
  if (ending.kind == Ending::Kind::kForfeit) return seat == ending.seat ? 0 : scores.size();
  const auto beaten =
      std::ranges::count_if(scores, [&](Score other) { return other < scores[seat]; });
  return 2 * beaten + std::ranges::count(scores, scores[seat]) - 1;
}

}  // namespace

Standings::Standings(const Manifest& manifest) : scoring_(manifest.scoring) {
  for (const Entrant& entrant : manifest.entrants) {
    if (entrant.key) players_[*entrant.key] = rows_.size();
    rows_.push_back(
        {.name = entrant.name, .key = entrant.key, .key_replaced = entrant.key_replaced});
    if (scoring_ != Scoring::kBest) rows_.back().merit = 0;
  }
}

void Standings::add(const LogLine& line) {
  if (scoring_ == Scoring::kBest) {
    add_refereed(line);
    return;
  }
  const Ending& ending = *line.ending;
  for (std::size_t seat = 0; seat < line.entrants.size(); ++seat) {
    Standing& row = rows_[line.entrants[seat]];
    const bool forfeited = ending.kind == Ending::Kind::kForfeit && ending.seat == seat;
    ++row.games;
    row.forfeits += forfeited ? 1 : 0;
    row.wins += std::ranges::count(line.winners, seat);
    *row.merit += scoring_ == Scoring::kPlacement ? half_points(ending, seat)
                  : forfeited                     ? 0
                                                  : ending.scores[seat];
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
  } else if (line.ending->kind != Ending::Kind::kFinished) {
    ++row.forfeits;
  } else {
    row.wins += std::ranges::count(line.winners, 0);
    row.merit = std::max(row.merit, std::optional(line.ending->scores[0]));
  }
}

void Standings::admit(const MemberLine& member) {
  const std::size_t place = member.replaces ? players_.at(*member.replaces) : rows_.size();
  if (!member.replaces) rows_.push_back({.name = member.name});
  players_[member.key] = place;
  rows_[place].key = member.key;
  rows_[place].key_replaced = member.replaces.has_value();
}

std::uint64_t Standings::attempts_used(const KeyBytes& player) const {
  const auto found = players_.find(player);
  return found == players_.end() ? 0 : rows_[found->second].games;
}

std::vector<Standing> Standings::ranked() const {
  std::vector<Standing> rows = rows_;
  std::ranges::stable_sort(rows, [&](const Standing& one, const Standing& other) {
    return ranks_above(one, other, scoring_);
  });
  return rows;
}

bool ranks_above(const Standing& one, const Standing& other, Scoring scoring) {
  if (scoring != Scoring::kMean) return one.merit > other.merit;
  if (one.games == 0 || other.games == 0) return one.games > other.games;
  return *one.merit * other.games > *other.merit * one.games;
}

std::string_view merit_name(Scoring scoring) {
  constexpr std::array<std::string_view, 3> kNames{"points", "mean", "best"};
  return kNames.at(static_cast<std::size_t>(scoring));
}

std::string merit_text(const Standing& row, Scoring scoring) {
  if (!row.merit || (scoring == Scoring::kMean && row.games == 0)) return {};
  if (scoring == Scoring::kPlacement) return cat(*row.merit / 2, *row.merit % 2 == 0 ? "" : ".5");
  if (scoring == Scoring::kBest) return format_score(*row.merit);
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
