// The name and each game's set-up, as a person at this terminal last chose them.
#pragma once

#include <map>
#include <string>

#include "tools/kit/view/catalogue.hpp"
#include "tools/kit/view/game_plan.hpp"

namespace playproof {

class Preferences {
 public:
  Preferences() = default;
  // Warns of a file that cannot be used, and goes on without it.
  static Preferences load(const Catalogue& catalogue);

  const std::string& name() const { return name_; }
  // What the set-up form begins with. The flags' name, phrase and order come first.
  GamePlan form_for(const Rules& rules, const GamePlan& from_flags) const;

  // These throw CommandError.
  static void keep_name(const GamePlan& plan);
  static void keep_set_up(const GamePlan& plan);

 private:
  std::string name_;
  std::map<const Rules*, GamePlan> set_ups_;
};

// The first person's seat, if there is one.
Driver* own_seat(GamePlan& plan);

}  // namespace playproof
