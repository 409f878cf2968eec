#include "tools/terminal/preferences.hpp"

#include <algorithm>

#include "common/text.hpp"
#include "libverify/record/names.hpp"
#include "tools/kit/view/plan_json.hpp"
#include "tools/posix/files/files.hpp"
#include "tools/posix/files/input.hpp"
#include "tools/terminal/console.hpp"

namespace playproof {
namespace {

std::string name_file() {
  return config_folder() + "/name";
}

std::string set_up_file(const Rules& rules) {
  return cat(config_folder(), "/set-up/", rules.name, ".json");
}

void read_kept(const std::string& file, const std::function<void(const std::string&)>& use) {
  try {
    if (exists(file)) use(read_small_file(file));
  } catch (const std::exception& error) {
    warn(msg("{file} is not used: {problem}; delete it to start afresh", file, message_of(error)));
  }
}

void keep_text(const std::string& file, const std::string& text) {
  make_folder(folder_of(file));
  write_file(file, text);
}

}  // namespace

Driver* own_seat(GamePlan& plan) {
  const auto seat = std::ranges::find(plan.seats, Driver::Kind::kPerson, &Driver::kind);
  return seat == plan.seats.end() ? nullptr : &*seat;
}

Preferences Preferences::load(const Catalogue& catalogue) {
  Preferences kept;
  read_kept(name_file(), [&](const std::string& text) {
    if (!trim(text).empty()) kept.name_ = make_name(trim(text));
  });
  for (const Rules& rules : catalogue.games().all()) {
    read_kept(set_up_file(rules), [&](const std::string& text) {
      const GamePlan plan = read_plan(text, catalogue);
      plan.header({});
      kept.set_ups_[plan.rules] = plan;
    });
  }
  return kept;
}

GamePlan Preferences::form_for(const Rules& rules, const GamePlan& from_flags) const {
  const auto kept = set_ups_.find(&rules);
  GamePlan plan =
      kept != set_ups_.end() ? kept->second : GamePlan{&rules, GamePlan::usual_seats(rules)};
  plan.phrase = from_flags.phrase;
  plan.shuffle_order = plan.shuffle_order || from_flags.shuffle_order;
  if (Driver* own = own_seat(plan)) own->name = from_flags.seats.at(0).name;
  return plan;
}

void Preferences::keep_name(const GamePlan& plan) {
  const auto own = std::ranges::find(plan.seats, Driver::Kind::kPerson, &Driver::kind);
  if (own != plan.seats.end() && (!own->name.empty() || exists(name_file())))
    keep_text(name_file(), own->name + '\n');
}

void Preferences::keep_set_up(const GamePlan& plan) {
  keep_text(set_up_file(*plan.rules), write_plan(plan));
}

}  // namespace playproof
