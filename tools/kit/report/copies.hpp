// Finds the items that hold the same deal and moves. Nothing shows which of them is the original.
#pragma once

#include <array>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tools/kit/scan/items.hpp"

namespace playproof {

// How a file's path is shown.
using Naming = std::function<std::string(const std::string& source)>;
inline std::string as_given(const std::string& source) {
  return source;
}

class Copies {
 public:
  using Tag = std::array<std::uint8_t, 16>;
  // One record, however often it is posted.
  struct Id {
    Tag game;  // Its deal and moves.
    Tag record;
    auto operator<=>(const Id&) const = default;
  };
  struct Sighting {
    Id id;
    std::size_t seen_before = 0;  // How often this very record was.
    std::string duplicate_of;     // The source of an earlier item with the same deal and moves.
  };

  // Nothing for an item that is false, or has no game that plays.
  std::optional<Sighting> add(const Item& item, const Report& report);

  // The sources of the record, from its sighting number `from`.
  std::vector<std::string> places_of(const Id& id, std::size_t from, const Naming& naming) const;
  // Where other records have the same deal and moves, or nothing.
  Message same_moves_as(const Id& id, const Naming& naming) const;
  std::size_t games_in_several_places() const { return repeated_.size(); }

 private:
  // In few bytes, since a thread can hold very many.
  struct Place {
    std::size_t line;
    std::uint32_t file;
    bool valid;
  };
  struct First {
    Place place;
    Tag record;
    Tag signer;
  };
  struct Version {
    Tag signer;
    std::vector<Place> places;
  };
  struct Repeated {
    std::map<Tag, Version> versions;
    // The valid versions in their order, and whether more than one key signed those.
    std::vector<Tag> valid;
    bool several_signers = false;
  };

  std::string source_of(const Place& place) const;
  static std::size_t note(Repeated& game, const First& seen);

  std::vector<std::string> files_;
  std::map<Tag, First> firsts_;
  std::map<Tag, Repeated> repeated_;
};

// "a, b, c and 4 more".
Message some_places(const std::vector<std::string>& places, std::size_t total);

}  // namespace playproof
