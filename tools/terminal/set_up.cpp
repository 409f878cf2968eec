// The set-up form: a row for each seat, then the switches.
#include <algorithm>
#include <functional>
#include <span>
#include <stdexcept>
#include <utility>

#include "common/cat.hpp"
#include "common/text.hpp"
#include "libverify/record/names.hpp"
#include "tools/kit/view/columns.hpp"
#include "tools/terminal/console.hpp"
#include "tools/terminal/screens.hpp"
#include "tools/terminal/widgets.hpp"

namespace playproof {
namespace {

// The widths of the form's columns, which grow to hold what a game or a language puts in them.
struct Widths {
  std::size_t label = 9;
  std::size_t choice = 12;

  std::size_t name() const { return 57 - label - choice; }
};

Message seat_label(std::size_t seat) {
  return msg("Seat {number}", seat + 1);
}

Message kind_of(const std::optional<Driver>& driver) {
  if (!driver) return msg("empty");
  return driver->kind == Driver::Kind::kBot ? msg("bot {name}", driver->detail) : msg("person");
}

Widths widths_for(const GameEntry& game, const Rules& rules) {
  Widths widths;
  const auto hold_label = [&](const Message& label) {
    widths.label = std::clamp<std::size_t>(width_of(say(label)) + 2, widths.label, 16);
  };
  const auto hold_choice = [&](const std::string& choice) {
    widths.choice = std::clamp<std::size_t>(width_of(choice), widths.choice, 36);
  };
  hold_label(seat_label(rules.max_seats - 1));
  hold_choice(say(kind_of(std::nullopt)));
  hold_choice(say(kind_of(Driver())));
  for (const Bot& bot : rules.bots)
    hold_choice(say(kind_of(Driver{Driver::Kind::kBot, bot.name, {}})));
  for (const Setting& setting : game.settings) {
    hold_label(setting.label);
    hold_choice(say(setting.unset));
    for (const OptionValue& value : setting.values) hold_choice(option_text(value));
  }
  return widths;
}

class SetUpForm {
 public:
  SetUpForm(Screen& screen, const GameEntry& game, GamePlan plan)
      : screen_(&screen),
        game_(&game),
        plan_(std::move(plan)),
        rules_(plan_.rules),
        widths_(widths_for(game, *rules_)) {
    seats_.assign(plan_.seats.begin(), plan_.seats.end());
    seats_.resize(rules_->max_seats);
    for (std::size_t seat = 0; seat < seats_.size(); ++seat) add_seat_row(seat);
    if (rules_->max_seats > 1) add_switch(msg("Shuffle order"), plan_.shuffle_order);
    for (const Setting& setting : game.settings) add_setting(setting);
    add_switch(msg("Save replay"), plan_.keep_replay);
    if (rules_->certified) {
      add_certify_row();
      if (plan_.certify) lock();
    } else {
      plan_.certify = false;
    }
    rows_.push_back({[] { return say("Start"); }, [](bool) {}, false});
    cursor_ = rows_.size() - 1;
  }

  std::optional<GamePlan> run() {
    for (;;) {
      const Key key = as_command(screen_->ask([&] { draw(); }));
      problem_.clear();
      if (is_quit(key) || key == keys::kEscape) return std::nullopt;
      if (key == keys::kUp || key == keys::kDown || key == keys::kTab) {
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

  static std::string ticked(bool on, const Message& label) {
    return cat(on ? "[x] " : "[ ] ", say(label));
  }

  std::string chooser(const Message& label, const std::string& choice) const {
    return cat(fit(say(label), widths_.label), "< ", fit(choice, widths_.choice), " >");
  }

  void add_certify_row() {
    const auto text = [this] {
      return ticked(plan_.certify, msg("Certify: the locked set-up, where a win earns a code"));
    };
    rows_.push_back({text, [this](bool) { toggle_certify(); }, false});
  }

  void add_switch(const Message& label, bool& value) {
    rows_.push_back(
        {[label, &value] { return ticked(value, label); }, [&value](bool) { value = !value; }});
  }

  void add_seat_row(std::size_t seat) {
    const auto text = [this, seat] {
      const auto& driver = seats_[seat];
      std::string row = chooser(seat_label(seat), say(kind_of(driver)));
      if (!driver) return row;
      const std::string name = driver->name.empty() ? usual_name(seat) : driver->name;
      return cat(row, "   ", trim(fit(name, widths_.name())));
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
    const auto text = [this, &setting, current] {
      const auto value = current();
      return chooser(setting.label, value ? option_text(*value) : say(setting.unset));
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
      problem_ = say("Certify locks this. Untick it first.");
    } else {
      rows_[cursor_].change(forward);
    }
  }

  void toggle_certify() {
    plan_.certify = !plan_.certify;
    if (plan_.certify) lock();
  }

  void lock() {
    const std::string name = seats_[0] ? seats_[0]->name : "";
    const std::vector<Driver> locked = GamePlan::usual_seats(*rules_);
    seats_.assign(locked.begin(), locked.end());
    seats_.resize(rules_->max_seats);
    seats_[0]->name = name;
    plan_.options = rules_->certified->options;
    plan_.shuffle_order = rules_->certified->shuffle_order;
    plan_.keep_replay = true;
  }

  void rename(std::size_t seat) {
    if (!seats_[seat]) return;
    const auto typed = edit_line(*screen_, say("Name:"), seats_[seat]->name, [&] { draw(); });
    try {
      if (typed) seats_[seat]->name = trim(*typed).empty() ? "" : make_name(*typed);
    } catch (const std::invalid_argument& error) {
      problem_ = say(message_of(error));
    }
  }

  std::optional<GamePlan> finished_plan() {
    GamePlan plan = plan_;
    plan.seats = taken_seats(plan.certify ? 1 : seats_.size());
    try {
      plan.header({});
      return plan;
    } catch (const std::invalid_argument& error) {
      problem_ = say(message_of(error)) + '.';
      return std::nullopt;
    }
  }

  // A blank line follows the seats, and another comes before Start.
  std::size_t line_of(std::size_t index) const {
    return index + (index >= seats_.size() ? 1 : 0) + (index + 1 == rows_.size() ? 1 : 0);
  }

  void draw() {
    screen_->put_title(say("{game} set-up", game_->title),
                       plan_.phrase ? say("shared deal \"{phrase}\"", *plan_.phrase) : "");
    const std::size_t page = screen_->rows() - 4;
    const std::size_t lines = line_of(rows_.size() - 1) + 1;
    top_ = std::min({top_, line_of(cursor_), lines - std::min(lines, page)});
    if (line_of(cursor_) >= top_ + page) top_ = line_of(cursor_) + 1 - page;

    const std::string locked = say("locked");
    for (std::size_t index = 0; index < rows_.size(); ++index) {
      if (line_of(index) < top_ || line_of(index) >= top_ + page) continue;
      const std::size_t row = 2 + line_of(index) - top_;
      screen_->put(row, 1, cat(index == cursor_ ? "> " : "  ", rows_[index].text(), ' '),
                   index == cursor_ ? Style::kSelected : Style::kPlain);
      if (plan_.certify && rows_[index].locked_by_certify)
        screen_->put(row, 76 - width_of(locked), locked, Style::kDim);
    }
    if (top_ > 0) screen_->put(1, 1, say("↑ more"), Style::kDim);
    if (problem_.empty() && top_ + page < lines) {
      screen_->put_status(say("↓ more"), Style::kDim);
    } else {
      screen_->put_status(problem_, Style::kBad);
    }
    screen_->put_keys({msg("↑↓ row"), msg("←→ or Space change"),
                       cursor_ < seats_.size() ? msg("Enter edit the name") : Message(),
                       msg("S start"), msg("Q back")});
  }

  Screen* screen_;
  const GameEntry* game_;
  GamePlan plan_;
  const Rules* rules_;
  Widths widths_;
  std::vector<std::optional<Driver>> seats_;
  std::vector<Row> rows_;
  std::size_t cursor_ = 0;
  std::size_t top_ = 0;  // The first line on the screen.
  std::string problem_;
};

}  // namespace

bool set_up(Screen& screen, const Catalogue& games, GamePlan& plan) {
  auto chosen = SetUpForm(screen, games.entry_for(*plan.rules), plan).run();
  if (chosen) plan = std::move(*chosen);
  return chosen.has_value();
}

}  // namespace playproof
