#include <algorithm>
#include <utility>

#include "common/cat.hpp"
#include "libverify/record/judgement.hpp"
#include "tools/kit/report/verdict_words.hpp"
#include "tools/kit/report/words.hpp"
#include "tools/kit/view/columns.hpp"
#include "tools/kit/view/review.hpp"
#include "tools/terminal/board.hpp"
#include "tools/terminal/console.hpp"
#include "tools/terminal/screens.hpp"
#include "tools/terminal/widgets.hpp"

namespace playproof {
namespace {

constexpr int kAutoplayMs = 600;

class Stepper {
 public:
  Stepper(Screen& screen, const TerminalGames& games, const Report& report, Timeline& timeline,
          std::size_t move)
      : screen_(&screen),
        report_(&report),
        timeline_(&timeline),
        look_(games.make_look(report.record->header, voice())),
        board_(games.make_board(screen, *look_)),
        move_(move),
        remark_(timeline.keeps_secrets() ? secrets_note() : Message()) {}

  void show_review(bool goes_to_worst) {
    remark_ = why_no_review(*timeline_, *look_);
    if (remark_) return;
    if (!review_) {
      remark_ = msg("Reviewing the game.");
      screen_->ask([&] { draw(); }, 0);
      review_ = review_of(*timeline_, *look_);
    }
    remark_ = {};
    shows_review_ = true;
    Pager pager({{say(review_->summary()), Style::kBold}, {}});
    for (const std::size_t number : review_->worst) pager.add({say(review_->find(number)->advice)});
    if (!review_->worst.empty()) pager.add({});
    pager.add({say(review_->method), Style::kDim});
    screen_->ask([&] {
      screen_->put_title(say("Review"));
      pager.draw(*screen_);
      screen_->put_keys({msg("Enter step through the game")});
    });
    if (goes_to_worst) go_to_next_worst();
  }

  void run() {
    for (;;) {
      const Key key = as_command(
          screen_->ask([&] { draw(); }, !autoplay_    ? -1
                                        : ticks() > 0 ? static_cast<int>(1000 * stride() / ticks())
                                                      : kAutoplayMs));
      if (is_quit(key) || key == keys::kEscape) return;
      autoplay_ = key == ' ' ? !autoplay_ : autoplay_ && (key == keys::kTimeout || key == 'h');
      if (key == keys::kRight || key == keys::kEnter) go_to(move_ + 1);
      if (key == keys::kTimeout) go_to(move_ + stride());
      if (key == keys::kLeft) go_to(Score{move_} - 1);
      if (key == keys::kPageDown || key == keys::kDown) go_to(move_ + 10 * stride());
      if (key == keys::kPageUp || key == keys::kUp) go_to(Score{move_} - Score{10} * stride());
      if (key == keys::kHome) go_to(0);
      if (key == keys::kEnd || (key == 'f' && report_->move)) go_to(last());
      if (key == keys::kTab) board_->turn_page();
      remark_ = key == 'h' && timeline_->keeps_secrets() ? secrets_note() : Message();
      if (key == 'h') shows_hands_ = !shows_hands_;
      if (key == 'w' && shows_review_) go_to_next_worst();
      if (key == 'r' && !std::exchange(shows_review_, false)) show_review(false);
      if (key == 'g' || key == 'j') {
        const auto typed = edit_line(*screen_, say("Go to move:"), "", [&] { draw(); });
        go_to(parse_score(typed.value_or("")).value_or(move_));
      }
      if (move_ == last()) autoplay_ = false;
    }
  }

 private:
  std::size_t last() const { return timeline_->moves().size(); }
  std::size_t ticks() const { return look_->rules().ticks_per_second; }
  // A game in real time is drawn ten times a second.
  std::size_t stride() const { return std::max<std::size_t>(ticks() / 10, 1); }
  void go_to(Score move) { move_ = static_cast<std::size_t>(std::clamp<Score>(move, 0, last())); }

  // To just before it, where the player had the choice.
  void go_to_next_worst() {
    const std::vector<std::size_t>& worst = review_->worst;
    if (worst.empty()) return;
    const auto here = std::ranges::find(worst, move_ + 1);
    go_to((here == worst.end() || here + 1 == worst.end() ? worst.front() : here[1]) - 1);
  }

  void draw() {
    const Review::Entry* next = shows_review_ ? review_->find(move_ + 1) : nullptr;
    Scene scene{.viewer = shows_hands_ ? timeline_->widest_viewer() : Table::kOnlooker};
    // Advice rests on what that seat could see.
    if (next != nullptr) scene.viewer = next->played.seat;
    auto position = timeline_->after(move_, scene.viewer);
    scene.table = std::move(position.table);
    scene.turn = position.turn;
    for (std::size_t index = move_ - std::min<std::size_t>(move_, 4); index < move_; ++index) {
      scene.recent.push_back(cat(index + 1, ". ", look_->describe(timeline_->moves()[index])));
    }
    board_->draw(scene);

    const bool sound =
        report_->verdict != Verdict::kInvalid && report_->verdict != Verdict::kDamaged;
    std::vector<Message> status{
        msg("Move {number} of {moves}.", move_, report_->record->moves.size()),
        msg("The record is {verdict}.", verdict_words(report_->verdict))};
    if (move_ == last() && !sound) {
      if (report_->move) status.push_back(move_words(*report_));
      status.push_back(msg("Why: {reason}", message_of(*report_)));
    } else if (!position.turn) {
      status.push_back(msg("Final scores: {scores}", join(position.scores, ", ")));
    }
    if (next != nullptr) status = {next->is_marked ? verbatim("!") : Message(), next->advice};
    if (remark_) status = {remark_};
    const std::vector<std::string> lines =
        wrap(say(list_of(std::move(status), " ")), screen_->columns() - 2);
    for (std::size_t i = 0; i < lines.size(); ++i) {
      screen_->put(screen_->rows() - 1 - lines.size() + i, 1, lines[i],
                   sound && (next == nullptr || !next->is_marked) ? Style::kNotice : Style::kBad);
    }
    if (shows_review_) {
      screen_->put_keys({msg("←→ step"),
                         review_->worst.empty() ? Message() : msg("W next costly move"),
                         msg("G go to"), msg("R end the review"), msg("Q quit")});
      return;
    }
    screen_->put_keys({msg("←→ step"), msg("G go to"),
                       autoplay_ ? msg("Space pause") : msg("Space play"), msg("H hands"),
                       report_->move && !only_stops_at_move(*report_) ? msg("F fault") : Message(),
                       look_->game().make_coach ? msg("R review") : Message(), msg("Q quit")});
  }

  Screen* screen_;
  const Report* report_;
  Timeline* timeline_;
  std::unique_ptr<Look> look_;
  std::unique_ptr<Board> board_;
  std::size_t move_;
  bool shows_hands_ = true;
  bool autoplay_ = false;
  std::optional<Review> review_;
  bool shows_review_ = false;
  Message remark_;  // Until the next key.
};

}  // namespace

void step_through(Screen& screen, const TerminalGames& games, const Report& report,
                  Timeline& timeline, std::optional<std::size_t> move, bool reviews) {
  Stepper stepper(screen, games, report, timeline, move.value_or(0));
  if (reviews) stepper.show_review(!move);
  stepper.run();
}

}  // namespace playproof
