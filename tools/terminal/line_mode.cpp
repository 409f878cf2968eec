// Playing by typing lines, which also works through a pipe and with a screen reader.
#include <algorithm>
#include <stdexcept>

#include "common/cat.hpp"
#include "common/text.hpp"
#include "tools/kit/view/catalogue.hpp"
#include "tools/kit/view/languages.hpp"
#include "tools/terminal/console.hpp"
#include "tools/terminal/frontend.hpp"

namespace playproof {
namespace {

class LineMode final : public Frontend {
 public:
  void begin(const Look& look, std::size_t people) override {
    look_ = &look;
    uses_curtain_ = people > 1 && is_interactive();
    const Header& header = look.header();
    const std::string rules = say(rules_words(header.rules, header.options));
    print(cat(header.certified ? say("{game}, certified", rules) : rules, ": ",
              join(header.seats, ", ", [](const Seat& seat) { return seat.name; }), '\n'));
    if (people > 0) print_line(msg("At the prompt, type a move, or help, rules or quit."));
    if (people > 0 && look.rules().ticks_per_second > 0)
      print_line(header.timed ? msg("Each line is one tick, and the referee's clock does not wait. "
                                    "Play this on the full screen, or in a browser.")
                              : msg("Each line is one tick, and an empty line is no input."));
  }

  void moved(std::span<const Played> moves, const Table& after) override {
    for (const Played played : moves) {
      recent_.push_back(look_->describe_seen(played) + '.');
      print(recent_.back() + '\n');
    }
    const std::string news = look_->news(after);
    if (!news.empty() && !moves.empty()) print(news + '\n');
  }

  std::optional<Move> choose(std::size_t seat, const Table& table, const View& view) override {
    if (uses_curtain_ && !draw_curtain(seat)) return std::nullopt;
    print("\n");
    for (const std::string& line : look_->table_lines(table)) print(line + '\n');
    print(look_->hint(view) + '\n');
    for (;;) {
      print(cat(look_->name(seat), "> "));
      const auto line = read_line();
      if (!line || !is_interactive()) print("\n");
      if (!line) return std::nullopt;
      const std::string typed(trim(without_bom(*line)));
      // A game may have a move that is spelled like a command, such as Q for a queen.
      const std::string word = look_->rules().moves.find(typed) ? "" : lower_ascii(typed);
      if (word == "quit" || word == "q" || word == "exit") return std::nullopt;
      if (word == "rules") {
        print_rules(view);
      } else if (word == "help" || word == "?") {
        print(look_->hint(view) + '\n');
        print_line(msg("Type rules for the rules, or quit to stop."));
      } else if (typed.empty() && look_->rules().ticks_per_second > 0) {
        return legal_moves(view).front();
      } else if (const auto move = typed.empty() ? std::nullopt : legal_move(typed, view)) {
        return move;
      }
    }
  }

  void tell(const Message& warning) override { warn(warning); }

  void finish(const Outcome& outcome) override {
    print(cat('\n', say("Game over."), '\n'));
    for (const std::string& line : working_lines(outcome.report, *look_)) print(line + '\n');
    print("\n");
  }

 private:
  void print_rules(const View& view) const {
    const std::string& manual = look_->game().manual;
    if (manual.empty()) {
      print_line(msg("This game has no manual."));
      print(look_->hint(view) + '\n');
    } else {
      print(translate_manual(voice(), manual));
    }
  }

  std::optional<Move> legal_move(const std::string& typed, const View& view) const {
    try {
      const Move move = look_->parse_move(typed);
      const std::vector<Move> legal = legal_moves(view);
      if (std::ranges::find(legal, move) != legal.end()) return move;
      print_line(msg("Not allowed: {reason}. Try again.", view.why_illegal(move)));
    } catch (const std::invalid_argument& mistake) {
      print_line(msg("{mistake}. Try again.", message_of(mistake)));
    }
    return std::nullopt;
  }

  bool draw_curtain(std::size_t seat) {
    print_raw("\x1b[H\x1b[2J\x1b[3J");
    const std::size_t shown = std::min(recent_.size(), look_->header().seats.size());
    for (const std::string& line : std::span(recent_).last(shown)) print(line + '\n');
    print(cat('\n', say("Pass the keyboard to {name}, and press Enter.", look_->name(seat)), ' '));
    return read_line().has_value();
  }

  const Look* look_ = nullptr;
  bool uses_curtain_ = false;
  std::vector<std::string> recent_;
};

}  // namespace

std::unique_ptr<Frontend> make_line_mode() {
  return std::make_unique<LineMode>();
}

}  // namespace playproof
