#include "libverify/event/event.hpp"

#include <algorithm>
#include <numeric>

#include "engine/core/bots.hpp"
#include "libverify/record/canonical.hpp"
#include "libverify/record/deal.hpp"
#include "libverify/record/shape.hpp"

namespace playproof {

// In each block of as many games as entrants, everyone takes every seat once. Each block seats them
// at other distances from each other, and a cycle of blocks uses every arrangement once.
std::vector<std::size_t> scheduled_entrants(std::size_t entrants, std::size_t table,
                                            std::uint64_t slot) {
  constexpr std::uint64_t kLongestCycle = std::uint64_t{1} << 48;
  std::uint64_t cycle = 1;
  for (std::size_t seat = 1; seat < table; ++seat)
    cycle = std::min(cycle * (entrants - seat), kLongestCycle);
  // Striding by the golden section spreads a part of a cycle evenly too.
  std::uint64_t stride = cycle * 618 / 1000 + 1;
  while (std::gcd(stride, cycle) != 1) ++stride;
  auto arrangement =
      static_cast<std::uint64_t>(Unsigned128{(slot - 1) / entrants} * stride % cycle);

  std::vector<std::size_t> seats(table);
  std::vector<std::size_t> taken;  // Distances from the first seat's entrant, in rising order.
  taken.reserve(table);
  seats[0] = (slot - 1) % entrants;
  for (std::size_t seat = 1; seat < table; ++seat) {
    std::size_t distance = 1 + arrangement % (entrants - seat);
    arrangement /= entrants - seat;
    for (const std::size_t used : taken) distance += used <= distance ? 1 : 0;
    taken.insert(std::ranges::upper_bound(taken, distance), distance);
    seats[seat] = (seats[0] + distance) % entrants;
  }
  return seats;
}

Event::Event(Manifest manifest, const Registry& games)
    : manifest_(std::move(manifest)),
      rules_(&find_rules(games, manifest_.rules)),
      digest_(manifest_.digest()),
      id_(event_id(manifest_.key, digest_)) {
  check_manifest(manifest_, games);
  for (std::size_t index = 0; index < manifest_.entrants.size(); ++index) {
    if (const auto& key = manifest_.entrants[index].key) players_[*key] = index;
  }
}

bool Event::has_costly_bot() const {
  return std::ranges::any_of(manifest_.entrants,
                             [&](const Entrant& each) { return is_costly_bot(*rules_, each.bot); });
}

const Entrant* Event::find_player(const KeyBytes& key) const {
  const auto found = players_.find(key);
  return found == players_.end() ? nullptr : &manifest_.entrants[found->second];
}

std::string Event::name_for(const KeyBytes& key, const std::string& given) const {
  const Entrant* listed = find_player(key);
  return listed != nullptr ? listed->name : given;
}

Header Event::tournament_header(std::uint64_t slot, const Digest& commitment,
                                std::span<const std::size_t> entrants) const {
  Header header{.rules = manifest_.rules,
                .options = manifest_.options,
                .referee_key = manifest_.key,
                .deal = CommittedDeal{digest_, slot, commitment, {}},
                .version = manifest_.record_version,
                .packed = rules_->packed};
  header.seats.reserve(manifest_.table);
  for (const std::size_t index : entrants) {
    const Entrant& entrant = manifest_.entrants[index];
    header.seats.push_back(
        {entrant.name, entrant.bot.empty() ? Seat::Kind::kGuest : Seat::Kind::kBot, entrant.bot});
  }
  return header;
}

Header Event::refereed_header(std::uint64_t slot, const Digest& commitment, const PublicKey& player,
                              const std::string& name, const Nonce& nonce) const {
  Header header = locked_header(*rules_, name, player);
  header.referee_key = manifest_.key;
  header.deal = CommittedDeal{digest_, slot, commitment, nonce};
  header.version = manifest_.record_version;
  header.timed = rules_->ticks_per_second > 0;
  return header;
}

}  // namespace playproof
