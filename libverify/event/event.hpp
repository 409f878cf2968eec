// What a manifest fixes for each game. Organiser and auditor both work from this.
#pragma once

#include <map>

#include "libverify/event/manifest.hpp"

namespace playproof {

// `rotation-1`: which entrant takes each seat in a slot, which counts from 1.
std::vector<std::size_t> scheduled_entrants(std::size_t entrants, std::size_t table,
                                            std::uint64_t slot);

class Event {
 public:
  // Throws BadData for a manifest that check_manifest() refuses.
  Event(Manifest manifest, const Registry& games);

  const Manifest& manifest() const { return manifest_; }
  const Rules& rules() const { return *rules_; }
  const Digest& digest() const { return digest_; }
  const EventId& id() const { return id_; }

  std::vector<std::size_t> entrants_in(std::uint64_t slot) const {
    return scheduled_entrants(manifest_.entrants.size(), manifest_.table, slot);
  }
  bool has_costly_bot() const;
  // Nothing for a key that is not on the roster.
  const Entrant* find_player(const KeyBytes& key) const;
  // The roster's name for the key, or without one the name that the player gives.
  std::string name_for(const KeyBytes& key, const std::string& given) const;

  Header tournament_header(std::uint64_t slot, const Digest& commitment) const {
    return tournament_header(slot, commitment, entrants_in(slot));
  }
  // For a caller who has entrants_in(slot) already.
  Header tournament_header(std::uint64_t slot, const Digest& commitment,
                           std::span<const std::size_t> entrants) const;
  Header refereed_header(std::uint64_t slot, const Digest& commitment, const PublicKey& player,
                         const std::string& name, const Nonce& nonce) const;

 private:
  Manifest manifest_;
  const Rules* rules_;
  Digest digest_;
  EventId id_;
  std::map<KeyBytes, std::size_t> players_;
};

}  // namespace playproof
