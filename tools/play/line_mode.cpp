// Playing by typing lines, which also works through a pipe and with a screen reader.
#include <algorithm>

#include "engine/core/cat.hpp"
#include "libverify/record/text.hpp"
#include "tools/games/catalogue.hpp"
#include "tools/input/encoding.hpp"
#include "tools/output/plain_report.hpp"
#include "tools/play/frontend.hpp"
#include "tools/system/terminal.hpp"

namespace playproof {
namespace {

class LineMode final : public Frontend {
 public:
  void begin(const Look& look, std::size_t people) override {
    look_ = &look;
    uses_curtain_ = people > 1 && is_interactive();
    const Header& header = look.header();
    print(cat(rules_text(header.rules, header.options), header.certified ? ", certified" : "", ": ",
              join(header.seats, ", ", [](const Seat& seat) { return seat.name; }), '\n'));
    if (people > 0) print("At the prompt, type a move, or help, rules or quit.\n");
  }

  void moved(std::span<const Played> moves, const Table& after) override {
    for (const Played played : moves) {
      recent_.push_back(look_->describe(played) + '.');
      print(recent_.back() + '\n');
    }
    const std::string news = look_->news(after);
    if (!news.empty() && !moves.empty()) print(news + '\n');
  }

  std::optional<Move> choose(std::size_t seat, const Table& table, const View& view) override {
    if (uses_curtain_ && !draw_curtain(seat)) return std::nullopt;
    print(cat('\n', join(look_->table_lines(table), "\n"), '\n', look_->hint(view), '\n'));
    for (;;) {
      print(cat(look_->name(seat), "> "));
      const auto line = read_line();
      if (!line || !is_interactive()) print("\n");
      if (!line) return std::nullopt;
      const std::string typed(trim(to_utf8(*line)));
      const std::string word = lower_ascii(typed);
      if (word == "quit" || word == "q" || word == "exit") return std::nullopt;
      if (word == "rules" && entry_for(look_->rules()) != nullptr) {
        print(entry_for(look_->rules())->manual());
      } else if (word == "help" || word == "?") {
        print(cat(look_->hint(view), "\nType rules for the rules, or quit to stop.\n"));
      } else if (const auto move = typed.empty() ? std::nullopt : legal_move(typed, view)) {
        return move;
      }
    }
  }

  void tell(const std::string& warning) override { warn(warning); }

  void finish(const Outcome& outcome) override {
    print(cat("\nGame over.\n", join(working_lines(outcome.report), "\n"), "\n\n"));
  }

 private:
  std::optional<Move> legal_move(const std::string& typed, const View& view) const {
    try {
      const Move move = look_->parse_move(typed);
      const std::vector<Move> legal = legal_moves(view);
      if (std::ranges::find(legal, move) != legal.end()) return move;
      print(cat("Not allowed: ", view.why_illegal(move), ". Try again.\n"));
    } catch (const std::invalid_argument& mistake) {
      print(cat(mistake.what(), ". Try again.\n"));
    }
    return std::nullopt;
  }

  bool draw_curtain(std::size_t seat) {
    print_raw("\x1b[H\x1b[2J\x1b[3J");
    const std::size_t shown = std::min(recent_.size(), look_->header().seats.size());
    for (const std::string& line : std::span(recent_).last(shown)) print(line + '\n');
    print(cat("\nPass the keyboard to ", look_->name(seat), ", and press Enter. "));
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
