// A season's members, as its lines change them.
#pragma once

#include <map>

#include "libverify/event/amendment.hpp"

namespace playproof {

class Members {
 public:
  Members() = default;
  // As the event opens.
  explicit Members(const Manifest& manifest);

  // In the order in which they joined.
  const std::vector<Entrant>& list() const { return list_; }
  const std::set<KeyBytes>& retired() const { return retired_; }
  const Entrant* named(const std::string& name) const;
  // By that name, now or earlier.
  const Entrant* known_as(const std::string& name) const;
  // Nothing for a retired key.
  const Entrant* holder_of(const KeyBytes& key) const;
  bool has_had(const KeyBytes& key) const {
    return by_key_.contains(key) || retired_.contains(key);
  }
  std::optional<KeyBytes> key_of(const std::string& name) const;

  // Why a change of a member cannot be made, if not.
  std::optional<Judgement> objection(const Change& change) const;
  // There must be no objection.
  void apply(const Change& change);

  // In an open season, takes in those of a later log, each under the name with which it began.
  // Returns a name that has been given again, if any has.
  std::string add_later(const Members& later);
  std::size_t most() const { return most_; }
  bool operator==(const Members&) const = default;

 private:
  void append(Entrant member);
  std::optional<Judgement> objection_to_key(const Change& change) const;

  std::size_t most_ = kMaxEntrants;
  std::vector<Entrant> list_;
  std::set<KeyBytes> retired_;
  std::map<std::string, std::size_t> by_name_;  // Former names too.
  std::map<KeyBytes, std::size_t> by_key_;
};

}  // namespace playproof
