#include "tools/terminal/grid_board.hpp"

#include <algorithm>
#include <chrono>
#include <deque>

#include <utility>
#include "common/text.hpp"
#include "libverify/record/pace.hpp"
#include "tools/kit/view/columns.hpp"
#include "tools/kit/view/grid.hpp"
#include "tools/terminal/console.hpp"

namespace playproof {
namespace {

constexpr std::size_t kGridRow = 2;
constexpr std::size_t kSideColumns = 24;
constexpr std::size_t kMostWaitingKeys = 4;
constexpr std::chrono::milliseconds kLongestDebt{1750};  // As in tools/npm/src/pace.ts.

std::string name_of_key(Key key) {
  constexpr std::array<const char*, 4> kArrows{"up", "down", "left", "right"};
  if (key >= keys::kUp && key <= keys::kRight) return kArrows.at(key - keys::kUp);
  return key == ' ' ? "space" : key < 0x80 ? std::string(1, static_cast<char>(key)) : "";
}

class GridBoard final : public Board {
 public:
  using Board::Board;

  void draw(const Scene& scene) override {
    const bool shows_turn = scene.turn && look().header().seats.size() > 1;
    screen().put_title(
        title(), shows_turn ? say("{name} to move", trim(fit(look().name(*scene.turn), 30))) : "");
    const auto [right, below] = draw_grid(scene.table.grid);
    const bool is_beside = right + kSideColumns < screen().columns();
    Table rest = scene.table;
    rest.grid.clear();
    std::vector<std::string> lines = look().table_lines(rest);
    if (!is_real_time()) {
      lines.emplace_back();
      const auto recent =
          std::span(scene.recent).last(std::min<std::size_t>(scene.recent.size(), 4));
      lines.insert(lines.end(), recent.begin(), recent.end());
    }
    const std::size_t column = is_beside ? right + 3 : 2;
    std::size_t row = is_beside ? kGridRow : below + 1;
    for (const std::string& line : lines) {
      for (const std::string& part :
           line.empty() ? std::vector{line} : wrap(line, screen().columns() - column - 1)) {
        if (row < free_row()) screen().put(row++, column, part);
      }
    }
  }

  std::optional<Move> choose(const Scene& scene, const View& view) override {
    const std::vector<Move> legal = legal_moves(view);
    const auto tick = std::chrono::nanoseconds(std::chrono::seconds(1)) /
                      std::max(look().rules().ticks_per_second, 1U);
    // Ticks that a slow terminal has missed are made up for, but not after a long stall.
    // A timed run must not fall behind for good, so it then goes a tenth faster for a while.
    if (is_timed() && std::exchange(is_paused_, false))
      on_time_ = due_ = starts_ = Clock::now() + std::chrono::milliseconds(kCountdownMs);
    on_time_ += tick;
    due_ = std::max(is_timed() ? std::max(due_ + tick * 9 / 10, on_time_) : due_ + tick,
                    Clock::now() - 6 * tick);
    if (is_timed()) due_ = std::min(due_, on_time_ + kLongestDebt);
    for (bool is_drawn = false;; is_drawn = true) {
      const bool runs = is_real_time() && !is_paused_;
      const auto wait = std::chrono::ceil<std::chrono::milliseconds>(due_ - Clock::now()).count();
      if (runs && wait <= 0 && is_drawn) return next_input(legal);
      const Key key =
          as_command(screen().ask([&] { draw_choice(scene); },
                                  runs ? static_cast<int>(std::max<std::int64_t>(wait, 0)) : -1));
      const std::optional<Move> move = move_of(key);
      if (move && !is_real_time() && std::ranges::count(legal, *move) > 0) return move;
      if (move && is_real_time() && pressed_.size() < kMostWaitingKeys) pressed_.push_back(*move);
      if (!move && (is_quit(key) || key == keys::kEscape)) return std::nullopt;
      if (is_timed()) continue;
      if (key == '?' && !look().game().manual.empty()) show_rules();
      if (key != keys::kTimeout)
        is_paused_ = !move && (key == keys::kEnter ? !is_paused_ : is_paused_ || key == '?');
      if (!runs) due_ = Clock::now();
    }
  }

  std::size_t free_row() const override { return screen().rows() - 3; }

 private:
  using Clock = std::chrono::steady_clock;

  bool is_real_time() const { return look().rules().ticks_per_second > 0; }

  bool is_timed() const { return look().header().timed; }

  std::optional<Move> move_of(Key key) const {
    const std::string name = name_of_key(key);
    for (Move move = 0; std::cmp_less(move, look().rules().moves.size()) && !name.empty(); ++move) {
      if (look().key_of(move) == name) return move;
    }
    return std::nullopt;
  }

  Move next_input(const std::vector<Move>& legal) {
    const Move move = pressed_.empty() ? Move{0} : pressed_.front();
    if (!pressed_.empty()) pressed_.pop_front();
    return std::ranges::count(legal, move) > 0 ? move : legal.front();
  }

  // Returns the column and the row after it. A small grid is drawn larger.
  std::pair<std::size_t, std::size_t> draw_grid(const Grid& grid) {
    std::size_t columns = 0;
    for (const auto& row : grid) columns = std::max(columns, row.size());
    const std::size_t text_width = cell_width(grid);
    const std::size_t roomy_width = std::max<std::size_t>(text_width + 2, columns > 6 ? 5 : 7);
    const bool is_roomy = grid.size() * 4 < free_row() - kGridRow &&
                          columns * (roomy_width + 1) + kSideColumns < screen().columns();
    const std::size_t width =
        is_roomy ? roomy_width
                 : text_width + (columns * (text_width + 1) < screen().columns() ? 1 : 0);
    const std::size_t height = is_roomy ? 3 : 1;
    const std::size_t gap = is_roomy ? 1 : 0;
    for (std::size_t row = 0; row < grid.size() * height; ++row) {
      for (std::size_t column = 0; column < grid[row / height].size(); ++column) {
        const Cell& cell = grid[row / height][column];
        const bool is_bare =
            cell.text.empty() && !cell.colour.empty() && screen().shows_colour(cell.colour);
        const std::string text = row % height != height / 2 || is_bare ? "" : cell_text(cell, 0);
        screen().put_on(kGridRow + row + row / height * gap, 2 + column * (width + gap),
                        fit(align_right(text, (width + width_of(text)) / 2), width), cell.colour);
      }
    }
    is_cut_ = kGridRow + grid.size() * height > screen().rows() - 2 ||
              2 + columns * width > screen().columns();
    return {2 + columns * (width + gap), kGridRow + grid.size() * (height + gap)};
  }

  std::string keys_line() const {
    const std::map<std::string, std::string> signs{
        {"up", "↑"}, {"down", "↓"}, {"left", "←"}, {"right", "→"}};
    std::vector<std::string> parts;
    for (Move move = 0; std::cmp_less(move, look().rules().moves.size()); ++move) {
      const std::string key = look().key_of(move);
      if (!key.empty())
        parts.push_back(cat(signs.contains(key) ? signs.at(key) : upper_ascii(key), ' ',
                            look().rules().moves[move]));
    }
    return join(parts, "  ");
  }

  void draw_choice(const Scene& scene) {
    draw(scene);
    if (is_cut_ || !scene.warning.empty()) {
      screen().put_status(
          is_cut_ ? say("The board is larger than this terminal; enlarge it.") : scene.warning,
          Style::kBad);
    } else {
      screen().put_status(is_real_time() && is_paused_ ? say("Paused. Press: {keys}", keys_line())
                          : Clock::now() < starts_     ? say("Get ready: {keys}", keys_line())
                                                       : keys_line());
    }
    if (is_timed()) {
      screen().put_keys({msg("Esc stop and keep the score")});
      return;
    }
    screen().put_keys({is_real_time() ? msg("Enter pause") : Message(),
                       look().game().manual.empty() ? Message() : msg("? rules"),
                       move_of('q') ? msg("Esc quit") : quit_key()});
  }

  bool is_paused_ = true;
  bool is_cut_ = false;
  Clock::time_point due_;
  Clock::time_point starts_;  // These two are of a timed run.
  Clock::time_point on_time_;
  std::deque<Move> pressed_;  // Quick keys each get a tick of their own.
};

}  // namespace

bool suits_grid_board(const Look& look) {
  const Rules& rules = look.rules();
  for (Move move = 0; std::cmp_less(move, rules.moves.size()) && rules.ticks_per_second == 0;
       ++move) {
    if (look.key_of(move).empty()) return false;
  }
  return true;
}

std::unique_ptr<Board> make_grid_board(Screen& screen, const Look& look) {
  return std::make_unique<GridBoard>(screen, look);
}

}  // namespace playproof
