#include "tools/kit/report/game_list.hpp"

namespace playproof {

Listed Listed::alone(Checked item) {
  std::vector<std::string> places{item.source};
  return {std::move(item), std::move(places)};
}

bool GameList::holds_record_of(const Checked& item) const {
  return item.sighting && ids_.contains(item.sighting->id);
}

void GameList::add(Checked item) {
  if (item.sighting && !ids_.insert(item.sighting->id).second) return;
  std::optional<Record>& record = held_.emplace_back(std::move(item)).report.record;
  if (!record) return;
  // No listing shows these, and they can be long.
  record->moves = std::vector<Move>();
  if (std::holds_alternative<ListedDeal>(record->header.deal)) record->header.deal = ListedDeal();
}

Listed GameList::take_oldest(const Copies& copies, const Naming& naming) {
  Listed listed = Listed::alone(std::move(held_.front()));
  held_.pop_front();
  listed.places = {naming(listed.item.source)};
  const auto& sighting = listed.item.sighting;
  if (!sighting) return listed;
  ids_.erase(sighting->id);
  listed.places = copies.places_of(sighting->id, sighting->seen_before, naming);
  listed.same_moves = copies.same_moves_as(sighting->id, naming);
  if (const std::size_t total = sighting->seen_before + listed.places.size(); total > 1) {
    listed.copies =
        msg("one game in {number} places; count it once. Anyone can post a copy, so the order does "
            "not show whose it is",
            total);
  }
  return listed;
}

}  // namespace playproof
