#include <algorithm>

#include "engine/core/cat.hpp"
#include "tools/games/catalogue.hpp"
#include "tools/output/plain_report.hpp"
#include "tools/screen/board.hpp"
#include "tools/screen/screens.hpp"
#include "tools/screen/widgets.hpp"

namespace playproof {
namespace {

constexpr int kAutoplayMs = 600;

class Stepper {
 public:
  Stepper(Screen& screen, const Report& report, Timeline& timeline, std::size_t move)
      : screen_(&screen),
        report_(&report),
        timeline_(&timeline),
        look_(make_look(report.record->header)),
        board_(entry_for(look_->rules())->make_board(screen, *look_)),
        move_(move) {}

  void run() {
    for (;;) {
      const Key key = as_command(screen_->ask([&] { draw(); }, autoplay_ ? kAutoplayMs : -1));
      if (is_quit(key) || key == keys::kEscape) return;
      autoplay_ = key == ' ' ? !autoplay_ : autoplay_ && (key == keys::kTimeout || key == 'h');
      if (key == keys::kRight || key == keys::kEnter || key == keys::kTimeout) go_to(move_ + 1);
      if (key == keys::kLeft) go_to(Score{move_} - 1);
      if (key == keys::kPageDown || key == keys::kDown) go_to(move_ + 10);
      if (key == keys::kPageUp || key == keys::kUp) go_to(Score{move_} - 10);
      if (key == keys::kHome) go_to(0);
      if (key == keys::kEnd || (key == 'f' && report_->move)) go_to(last());
      if (key == 'h') shows_hands_ = !shows_hands_;
      if (key == 'g' || key == 'j') {
        const auto typed = edit_line(*screen_, "Go to move:", "", [&] { draw(); });
        go_to(parse_score(typed.value_or("")).value_or(move_));
      }
      if (move_ == last()) autoplay_ = false;
    }
  }

 private:
  std::size_t last() const { return timeline_->moves().size(); }
  void go_to(Score move) { move_ = static_cast<std::size_t>(std::clamp<Score>(move, 0, last())); }

  void draw() {
    Scene scene{.viewer = shows_hands_ ? Table::kAllSeeing : Table::kOnlooker};
    auto position = timeline_->after(move_, scene.viewer);
    scene.table = std::move(position.table);
    scene.turn = position.turn;
    for (std::size_t index = move_ - std::min<std::size_t>(move_, 4); index < move_; ++index) {
      scene.recent.push_back(cat(index + 1, ". ", look_->describe(timeline_->moves()[index])));
    }
    board_->draw(scene);

    const bool sound =
        report_->verdict != Verdict::kInvalid && report_->verdict != Verdict::kDamaged;
    std::string status = cat("Move ", move_, " of ", report_->record->moves.size(),
                             ". The record is ", to_string(report_->verdict), '.');
    if (move_ == last() && !sound) {
      status += cat(report_->move ? cat(" At fault: move ", *report_->move, '.') : "",
                    " Why: ", report_->message);
    } else if (!position.turn) {
      status += " Final scores: " + join(position.scores, ", ");
    }
    const std::vector<std::string> lines = wrap(status, screen_->columns() - 2);
    for (std::size_t i = 0; i < lines.size(); ++i) {
      screen_->put(screen_->rows() - 1 - lines.size() + i, 1, lines[i],
                   sound ? Style::kNotice : Style::kBad);
    }
    screen_->put_keys(cat("←→ step   Home End   G go to   Space ", autoplay_ ? "pause" : "play",
                          "   H hands   ", report_->move ? "F fault   " : "", "Q quit"));
  }

  Screen* screen_;
  const Report* report_;
  Timeline* timeline_;
  std::unique_ptr<Look> look_;
  std::unique_ptr<Board> board_;
  std::size_t move_;
  bool shows_hands_ = true;
  bool autoplay_ = false;
};

}  // namespace

void step_through(Screen& screen, const Report& report, Timeline& timeline, std::size_t move) {
  Stepper(screen, report, timeline, move).run();
}

}  // namespace playproof
