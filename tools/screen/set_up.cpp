// The set-up form: a row for each seat, then the switches.
#include <algorithm>

#include "engine/core/cat.hpp"
#include "libverify/record/text.hpp"
#include "tools/games/catalogue.hpp"
#include "tools/screen/screens.hpp"
#include "tools/screen/widgets.hpp"
#include "tools/system/terminal.hpp"

namespace playproof {
namespace {

class Form {
 public:
  Form(Screen& screen, GamePlan plan)
      : screen_(&screen), plan_(std::move(plan)), rules_(plan_.rules) {
    seats_.assign(plan_.seats.begin(), plan_.seats.end());
    seats_.resize(rules_->max_seats);
    for (std::size_t seat = 0; seat < seats_.size(); ++seat) add_seat_row(seat);
    if (rules_->max_seats > 1) add_switch("Shuffle order", plan_.shuffle_order);
    for (const Setting& setting : entry_for(*rules_)->settings) add_setting(setting);
    add_switch("Save replay", plan_.keep_replay);
    rows_.push_back({[&] {
                       return ticked(plan_.certify,
                                     "Certify: the locked set-up, where a win earns a code");
                     },
                     [&](bool) { toggle_certify(); }, false});
    rows_.push_back({[] { return "Start"; }, [](bool) {}, false});
    cursor_ = rows_.size() - 1;
  }

  std::optional<GamePlan> run() {
    for (;;) {
      const Key key = as_command(screen_->ask([&] { draw(); }));
      problem_.clear();
      if (is_quit(key) || key == keys::kEscape) return std::nullopt;
      if (key == keys::kUp || key == keys::kDown || key == '\t') {
        cursor_ = step_round(cursor_, key != keys::kUp, rows_.size());
      } else if (key == 's' || (key == keys::kEnter && cursor_ + 1 == rows_.size())) {
        if (auto plan = finished_plan()) return plan;
      } else if (key == keys::kEnter && cursor_ < seats_.size() &&
                 (cursor_ == 0 || !plan_.certify)) {
        rename(cursor_);
      } else if (key == keys::kLeft || key == keys::kRight || key == ' ' || key == keys::kEnter) {
        change(key != keys::kLeft);
      }
    }
  }

 private:
  struct Row {
    std::function<std::string()> text;
    std::function<void(bool forward)> change;
    bool locked_by_certify = true;
  };

  static std::string ticked(bool on, std::string_view label) {
    return cat(on ? "[x] " : "[ ] ", label);
  }

  void add_switch(const char* label, bool& value) {
    rows_.push_back(
        {[label, &value] { return ticked(value, label); }, [&value](bool) { value = !value; }});
  }

  void add_seat_row(std::size_t seat) {
    const auto text = [this, seat] {
      const auto& driver = seats_[seat];
      if (!driver) return cat("Seat ", seat + 1, "   < empty        >");
      const bool is_bot = driver->kind == Driver::Kind::kBot;
      return cat("Seat ", seat + 1, "   < ", fit(is_bot ? "bot " + driver->detail : "person", 12),
                 " >   ", trim(fit(driver->name.empty() ? usual_name(seat) : driver->name, 36)));
    };
    const auto change = [this, seat](bool forward) {
      // The choices in order: a person, each bot, and empty.
      auto& driver = seats_[seat];
      const std::size_t empty = rules_->bots.size() + 1;
      const Bot* bot = driver ? rules_->find_bot(driver->detail) : nullptr;
      const std::size_t before = !driver          ? empty
                                 : bot == nullptr ? 0
                                                  : 1 + (bot - rules_->bots.data());
      const std::size_t choice = step_round(before, forward, empty + 1);
      const std::string name = driver ? driver->name : "";
      driver = Driver{Driver::Kind::kPerson, {}, name};
      if (choice == empty) driver.reset();
      if (choice > 0 && choice < empty)
        driver = Driver{Driver::Kind::kBot, rules_->bots[choice - 1].name, name};
    };
    rows_.push_back({text, change});
  }

  void add_setting(const Setting& setting) {
    const auto current = [this, &setting] {
      const auto found = plan_.options.find(setting.option);
      return found == plan_.options.end() ? std::nullopt : std::optional(found->second);
    };
    const auto text = [&setting, current] {
      const auto value = current();
      return cat(fit(setting.label, 9), "< ", fit(value ? option_text(*value) : setting.unset, 12),
                 " >");
    };
    const auto change = [this, &setting, current](bool forward) {
      const auto& values = setting.values;
      const std::size_t before = std::ranges::find(values, current()) - values.begin();
      const std::size_t choice = step_round(before, forward, values.size() + 1);
      plan_.options.erase(setting.option);
      if (choice < values.size()) plan_.options[setting.option] = values[choice];
    };
    rows_.push_back({text, change});
  }

  std::vector<Driver> taken_seats(std::size_t count) const {
    std::vector<Driver> taken;
    for (const auto& driver : std::span(seats_).first(count)) {
      if (driver) taken.push_back(*driver);
    }
    return taken;
  }

  std::string usual_name(std::size_t seat) const {
    return seats_of(taken_seats(seats_.size()))[taken_seats(seat).size()].name;
  }

  void change(bool forward) {
    if (plan_.certify && rows_[cursor_].locked_by_certify) {
      problem_ = "Certify locks this. Untick it first.";
    } else {
      rows_[cursor_].change(forward);
    }
  }

  void toggle_certify() {
    plan_.certify = !plan_.certify;
    if (!plan_.certify) return;
    const std::string name = seats_[0] ? seats_[0]->name : "";
    const std::vector<Driver> locked = GamePlan::usual_seats(*rules_);
    std::ranges::fill(seats_, std::nullopt);
    std::ranges::copy(locked, seats_.begin());
    seats_[0]->name = name;
    plan_.options = rules_->certified->options;
    plan_.shuffle_order = rules_->certified->shuffle_order;
    plan_.keep_replay = true;
  }

  void rename(std::size_t seat) {
    if (!seats_[seat]) return;
    const auto typed = edit_line(*screen_, "Name:", seats_[seat]->name, [&] { draw(); });
    try {
      if (typed) seats_[seat]->name = trim(*typed).empty() ? "" : make_name(*typed);
    } catch (const std::invalid_argument& error) {
      problem_ = error.what();
    }
  }

  std::optional<GamePlan> finished_plan() {
    GamePlan plan = plan_;
    plan.seats = taken_seats(plan.certify ? 1 : seats_.size());
    try {
      plan.header({});
      return plan;
    } catch (const std::invalid_argument& error) {
      problem_ = cat(error.what(), '.');
      return std::nullopt;
    }
  }

  void draw() {
    screen_->put_title(cat(entry_for(*rules_)->title, " set-up"));
    for (std::size_t index = 0; index < rows_.size(); ++index) {
      const bool locked = plan_.certify && rows_[index].locked_by_certify;
      const std::size_t gaps =
          (index >= seats_.size() ? 1 : 0) + (index + 1 == rows_.size() ? 1 : 0);
      const std::size_t row = 2 + index + gaps;
      screen_->put(row, 1, cat(index == cursor_ ? "> " : "  ", rows_[index].text(), ' '),
                   index == cursor_ ? Style::kSelected : Style::kPlain);
      if (locked) screen_->put(row, 70, "locked", Style::kDim);
    }
    screen_->put_status(problem_, Style::kBad);
    screen_->put_keys(cat("↑↓ row   ←→ or Space change   ",
                          cursor_ < seats_.size() ? "Enter edit the name   " : "",
                          "S start   Q back"));
  }

  Screen* screen_;
  GamePlan plan_;
  const Rules* rules_;
  std::vector<std::optional<Driver>> seats_;
  std::vector<Row> rows_;
  std::size_t cursor_ = 0;
  std::string problem_;
};

}  // namespace

bool set_up(Screen& screen, GamePlan& plan) {
  auto chosen = Form(screen, plan).run();
  if (chosen) plan = std::move(*chosen);
  return chosen.has_value();
}

}  // namespace playproof
