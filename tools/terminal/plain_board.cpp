#include "tools/terminal/plain_board.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "common/cat.hpp"
#include "common/text.hpp"
#include "tools/kit/view/catalogue.hpp"
#include "tools/kit/view/columns.hpp"
#include "tools/terminal/console.hpp"
#include "tools/terminal/widgets.hpp"

namespace playproof {
namespace {

// From the top: the title, the table, what was just played, and the moves.
constexpr std::size_t kTableRow = 2;
constexpr std::size_t kFewestRecentRows = 3;
constexpr std::size_t kMostRecentRows = 8;
constexpr std::size_t kMoveRows = 4;
constexpr std::size_t kMargin = 2;

// A line that fits is left alone, since wrapping would drop its indent.
std::vector<std::string> wrapped(const std::vector<std::string>& texts, std::size_t width) {
  std::vector<std::string> rows;
  for (const std::string& text : texts) {
    for (const std::string_view line : split(text, '\n')) {
      if (width_of(line) <= width) {
        rows.emplace_back(line);
      } else {
        for (std::string& part : wrap(line, width)) rows.push_back(std::move(part));
      }
    }
  }
  return rows;
}

// The legal moves, row by row in as many columns as fit, with a cursor on one of them.
class MoveGrid {
 public:
  MoveGrid(const Rules& rules, std::vector<Move> moves) : rules_(&rules), moves_(std::move(moves)) {
    for (const Move move : moves_) widest_ = std::max(widest_, width_of(rules.moves[move]));
  }

  bool empty() const { return moves_.empty(); }
  Move chosen() const { return moves_.at(cursor_); }
  bool is_paged() const { return moves_.size() > per_page(); }

  void draw(Screen& screen, std::size_t first_row) {
    const std::size_t room = screen.columns() - kMargin;
    const std::size_t cell = std::min(widest_ + 3, room);
    per_row_ = room / cell;
    const std::size_t first = cursor_ / per_page() * per_page();
    const std::size_t end = std::min(first + per_page(), moves_.size());
    screen.put_rule(first_row - 1, is_paged() ? say("Your moves: {first} to {last} of {total}",
                                                    first + 1, end, moves_.size())
                                              : say("Your moves"));
    for (std::size_t place = first; place < end; ++place) {
      const std::string name(trim(fit(rules_->moves[moves_[place]], cell - 3)));
      const bool selected = place == cursor_;
      screen.put(first_row + (place - first) / per_row_, kMargin - 1 + place % per_row_ * cell,
                 selected ? cat('[', name, ']') : cat(' ', name),
                 selected ? Style::kSelected : Style::kBold);
    }
  }

  void steer(Key key) {
    const bool vertical = key == keys::kUp || key == keys::kDown;
    const bool forward = key == keys::kRight || key == keys::kDown || key == keys::kPageDown;
    const std::size_t last = moves_.size() - 1;
    if (key == keys::kLeft || key == keys::kRight || (vertical && last < per_row_)) {
      cursor_ = step_round(cursor_, forward, moves_.size());
    } else if (vertical || key == keys::kPageUp || key == keys::kPageDown) {
      const std::size_t step = vertical ? per_row_ : per_page();
      cursor_ = forward ? std::min(cursor_ + step, last) : cursor_ - std::min(cursor_, step);
    } else if (key == keys::kHome || key == keys::kEnd) {
      cursor_ = key == keys::kHome ? 0 : last;
    }
  }

 private:
  std::size_t per_page() const { return per_row_ * kMoveRows; }

  const Rules* rules_;
  std::vector<Move> moves_;
  std::size_t widest_ = 0;
  std::size_t per_row_ = 1;  // As last drawn.
  std::size_t cursor_ = 0;
};

class PlainBoard final : public Board {
 public:
  using Board::Board;

  // It leaves the rows of the moves blank, for the curtain or a long status.
  void draw(const Scene& scene) override {
    const std::string turn =
        scene.turn ? say("{name} to move", trim(fit(look().name(*scene.turn), 30))) : "";
    screen().put_title(title(), turn);
    const std::vector<std::string> table = wrapped(look().table_lines(scene.table), text_width());
    const std::size_t end = free_row() - 1;
    const std::size_t rule = std::clamp(kTableRow + table.size() + 1, end - 1 - kMostRecentRows,
                                        end - 1 - kFewestRecentRows);
    draw_table(table, rule - kTableRow);
    screen().put_rule(rule, say("Just played"));
    draw_recent(scene, rule + 1, end - rule - 1);
  }

  std::optional<Move> choose(const Scene& scene, const View& view) override {
    MoveGrid moves(look().rules(), legal_moves(view));
    for (;;) {
      const Key key = as_command(screen().ask([&] { draw_choice(scene, moves); }));
      if (is_quit(key)) return std::nullopt;
      if (key == '?' && has_manual()) show_rules();
      if (key == keys::kTab) turn_page();
      if (moves.empty()) continue;
      if (key == keys::kEnter) break;
      moves.steer(key);
    }
    news_.clear();
    return moves.chosen();
  }

  void announce(const Table& after) override {
    std::string news = look().news(after);
    if (news.empty() || (!news_.empty() && news_.back() == news)) return;
    if (news_.size() == kMostRecentRows) news_.erase(news_.begin());
    news_.push_back(std::move(news));
  }

  void turn_page() override { ++page_; }
  std::size_t free_row() const override { return screen().rows() - 2 - kMoveRows; }

 private:
  bool has_manual() const { return !look().game().manual.empty(); }
  std::size_t text_width() const { return screen().columns() - kMargin - 1; }

  void draw_choice(const Scene& scene, MoveGrid& moves) {
    draw(scene);
    moves.draw(screen(), free_row());
    if (scene.warning.empty()) {
      screen().put_status(say("Your turn, {name}.", look().name(scene.viewer)));
    } else {
      screen().put_status(scene.warning, Style::kBad);
    }
    screen().put_keys({msg("Arrows choose"), msg("Enter play it"),
                       moves.is_paged() ? msg("PgUp PgDn page") : Message(),
                       has_manual() ? msg("? rules") : Message(), quit_key()});
  }

  void draw_table(std::span<const std::string> lines, std::size_t room) {
    if (lines.size() > room) {
      const std::size_t per_page = room - 1;
      page_ %= (lines.size() + per_page - 1) / per_page;
      const std::size_t first = page_ * per_page;
      const std::size_t count = std::min(per_page, lines.size() - first);
      screen().put(kTableRow + per_page, kMargin,
                   say("… Lines {first} to {last} of {total}. Tab shows the others.", first + 1,
                       first + count, lines.size()),
                   Style::kNotice);
      lines = lines.subspan(first, count);
    } else {
      page_ = 0;
    }
    std::size_t row = kTableRow;
    for (const std::string& line : lines) screen().put(row++, kMargin, line);
  }

  // The latest moves, then the news, which leaves a row for the last move.
  void draw_recent(const Scene& scene, std::size_t row, std::size_t room) {
    std::vector<std::string> told = news_;
    if (told.empty()) told.push_back(look().news(scene.table));
    std::erase(told, "");
    const std::vector<std::string> news = wrapped(told, text_width());
    const std::vector<std::string> moves = wrapped(scene.recent, text_width());
    const std::size_t news_rows = std::min(news.size(), room - 1);
    for (const std::string& line : std::span(moves).last(std::min(moves.size(), room - news_rows)))
      screen().put(row++, kMargin, line);
    for (const std::string& line : std::span(news).last(news_rows))
      screen().put(row++, kMargin, line, Style::kBold);
  }

  std::size_t page_ = 0;  // Of a table that does not fit.
  // Since a person last moved: a bot's move may leave a table that no longer tells it.
  std::vector<std::string> news_;
};

}  // namespace

std::unique_ptr<Board> make_plain_board(Screen& screen, const Look& look) {
  return std::make_unique<PlainBoard>(screen, look);
}

}  // namespace playproof
