#include "libverify/record/stand_ins.hpp"

#include <algorithm>

namespace playproof {

const StandIn* stand_in_for(std::span<const StandIn> stand_ins, std::size_t seat) {
  const auto found = std::ranges::find(stand_ins, seat, &StandIn::seat);
  return found == stand_ins.end() ? nullptr : &*found;
}

std::vector<std::size_t> winners_of(const Match& match, std::span<const StandIn> stand_ins) {
  const auto forfeited = [&](std::size_t seat) { return stand_in_for(stand_ins, seat) != nullptr; };
  std::vector<std::size_t> winners = match.winners();
  if (std::erase_if(winners, forfeited) == 0 || !winners.empty()) return winners;
  const std::vector<Score> scores = match.scores();
  for (std::size_t seat = 0; seat < scores.size(); ++seat) {
    if (forfeited(seat)) continue;
    if (!winners.empty() && scores[seat] > scores[winners[0]]) winners.clear();
    if (winners.empty() || scores[seat] == scores[winners[0]]) winners.push_back(seat);
  }
  return winners;
}

}  // namespace playproof
