#include "engine/core/cat.hpp"
#include "tools/games/catalogue.hpp"
#include "tools/screen/board.hpp"
#include "tools/screen/screens.hpp"

namespace playproof {
namespace {

class ScreenMode final : public Frontend {
 public:
  explicit ScreenMode(Screen& screen) : screen_(&screen) {}

  void begin(const Look& look, std::size_t people) override {
    look_ = &look;
    people_ = people;
    board_ = entry_for(look.rules())->make_board(*screen_, look);
    if (people > 0) board_->introduce();
  }

  void moved(std::span<const Played> moves, const Table& after) override {
    for (const Played played : moves) scene_.recent.push_back(look_->describe(played));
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

  void tell(const std::string& warning) override {
    scene_.warning = warning;
    screen_->ask([&] { screen_->put_status(warning, Style::kBad); }, 0);
  }

  void finish(const Outcome& outcome) override { show_end(*screen_, outcome); }

 private:
  bool wait_behind_curtain(std::size_t seat) {
    for (;;) {
      const Key key = as_command(screen_->ask([&] {
        board_->draw(scene_);
        screen_->put(18, 2, cat("Pass the keyboard to ", look_->name(seat), '.'), Style::kNotice);
        screen_->put_keys("Space or Enter show the hand   Q save and quit");
      }));
      if (is_quit(key)) return false;
      if (key == ' ' || key == keys::kEnter) return true;
    }
  }

  Screen* screen_;
  const Look* look_ = nullptr;
  std::unique_ptr<Board> board_;
  std::size_t people_ = 0;
  Scene scene_;  // As an onlooker sees it.
};

}  // namespace

std::unique_ptr<Frontend> make_screen_mode(Screen& screen) {
  return std::make_unique<ScreenMode>(screen);
}

}  // namespace playproof
