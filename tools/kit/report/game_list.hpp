// Items as people read them: a record that was posted several times stands once.
#pragma once

#include <deque>
#include <set>

#include "tools/kit/report/survey.hpp"

namespace playproof {

struct Listed {
  Checked item;
  std::vector<std::string> places;  // The item's source, and those of its later copies.
  Message copies;                   // What to know about them, or nothing.
  Message same_moves;

  static Listed alone(Checked item);
};

// Holds items back until their copies have come.
class GameList {
 public:
  // More would take much memory. A copy that comes after its record has left stands again.
  static constexpr std::size_t kMostHeld = 5000;

  bool holds_record_of(const Checked& item) const;
  void add(Checked item);
  std::size_t size() const { return held_.size(); }
  Listed take_oldest(const Copies& copies, const Naming& naming = as_given);

 private:
  std::deque<Checked> held_;
  std::set<Copies::Id> ids_;
};

}  // namespace playproof
