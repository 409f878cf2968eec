#include "tools/terminal/board.hpp"
#include "tools/terminal/console.hpp"
#include "tools/terminal/screens.hpp"

namespace playproof {
namespace {

class ScreenMode final : public Frontend {
 public:
  ScreenMode(Screen& screen, const TerminalGames& games) : screen_(&screen), games_(&games) {}

  void begin(const Look& look, std::size_t people) override {
    look_ = &look;
    people_ = people;
    scene_ = {};
    wants_rematch_ = false;
    board_ = games_->make_board(*screen_, look);
    if (people > 0) board_->introduce();
  }

  void moved(std::span<const Played> moves, const Table& after) override {
    for (const Played played : moves) scene_.recent.push_back(look_->describe_seen(played));
    if (scene_.recent.size() > 8)
      scene_.recent.erase(scene_.recent.begin(), scene_.recent.end() - 8);
    scene_.table = after;
    if (people_ > 0 && !moves.empty()) board_->announce(after);
  }

  std::optional<Move> choose(std::size_t seat, const Table& table, const View& view) override {
    scene_.turn = seat;
    if (people_ > 1 && !wait_behind_curtain(seat)) return std::nullopt;
    Scene own = scene_;
    own.table = table;
    own.viewer = seat;
    scene_.warning.clear();
    return board_->choose(own, view);
  }

  void tell(const Message& warning) override {
    scene_.warning = say(warning);
    screen_->ask([&] { screen_->put_status(scene_.warning, Style::kBad); }, 0);
  }

  void finish(const Outcome& outcome) override {
    wants_rematch_ = show_end(*screen_, *games_, outcome, *look_);
  }
  bool wants_rematch() const override { return wants_rematch_; }

 private:
  bool wait_behind_curtain(std::size_t seat) {
    for (;;) {
      const Key key = as_command(screen_->ask([&] {
        board_->draw(scene_);
        screen_->put(board_->free_row(), 2, say("Pass the keyboard to {name}.", look_->name(seat)),
                     Style::kNotice);
        screen_->put_keys({msg("Space or Enter show the hand"), msg("Q save and quit")});
      }));
      if (is_quit(key)) return false;
      if (key == ' ' || key == keys::kEnter) return true;
      if (key == keys::kTab) board_->turn_page();
    }
  }

  Screen* screen_;
  const TerminalGames* games_;
  const Look* look_ = nullptr;
  std::unique_ptr<Board> board_;
  std::size_t people_ = 0;
  bool wants_rematch_ = false;
  Scene scene_;  // As an onlooker sees it.
};

}  // namespace

std::unique_ptr<Frontend> make_screen_mode(Screen& screen, const TerminalGames& games) {
  return std::make_unique<ScreenMode>(screen, games);
}

}  // namespace playproof
