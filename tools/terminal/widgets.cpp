#include "tools/terminal/widgets.hpp"

#include <algorithm>
#include <cstdint>

#include "common/cat.hpp"
#include "common/text.hpp"
#include "libverify/record/names.hpp"
#include "tools/kit/view/columns.hpp"
#include "tools/kit/view/languages.hpp"
#include "tools/terminal/console.hpp"

namespace playproof {

void Pager::draw(Screen& screen) {
  std::vector<Line> rows;
  const std::size_t width = screen.columns() - 2;
  for (const Line& line : lines_) {
    for (std::string& part :
         width_of(line.text) <= width ? std::vector{line.text} : wrap(line.text, width)) {
      rows.push_back({std::move(part), line.style});
    }
  }
  page_ = static_cast<std::ptrdiff_t>(screen.rows()) - 4;
  top_ = std::max<std::ptrdiff_t>(0, std::min(top_, std::ssize(rows) - page_));
  for (std::ptrdiff_t row = 0; row < page_ && top_ + row < std::ssize(rows); ++row) {
    screen.put(2 + row, 1, rows[top_ + row].text, rows[top_ + row].style);
  }
  if (top_ + page_ < std::ssize(rows)) screen.put_status(say("↓ more"), Style::kDim);
}

bool Pager::scroll(Key key) {
  if (key == keys::kUp || key == keys::kDown) {
    top_ += key == keys::kUp ? -1 : 1;
  } else if (key == keys::kPageUp || key == keys::kPageDown || key == ' ') {
    top_ += key == keys::kPageUp ? -page_ : page_;
  } else if (key == keys::kHome || key == keys::kEnd) {
    top_ = key == keys::kHome ? 0 : INT32_MAX;
  } else {
    return false;
  }
  return true;
}

void show_manual(Screen& screen, const Message& game, std::string_view markdown) {
  std::vector<Pager::Line> lines;
  const std::string translated = translate_manual(voice(), markdown);
  for (const std::string_view line : split(trim(translated), '\n')) {
    const bool heading = line.starts_with('#');
    std::string text(heading ? line.substr(line.find(' ') + 1) : line);
    std::erase(text, '`');
    text = replace_all(text, "**", "");
    for (const std::string& part : width_of(text) < screen.columns() - 1
                                       ? std::vector{text}
                                       : wrap(text, screen.columns() - 2))
      lines.push_back({part, heading ? Style::kBold : Style::kPlain});
  }
  Pager pager(std::move(lines));
  const auto draw = [&] {
    screen.put_title(say("The rules of {game}", game));
    pager.draw(screen);
    screen.put_keys({msg("↑↓ scroll"), msg("Space next page"), msg("Enter back")});
  };
  while (pager.scroll(screen.ask(draw))) {
  }
}

std::size_t step_round(std::size_t place, bool forward, std::size_t count) {
  return (place + (forward ? 1 : count - 1)) % count;
}

std::optional<std::size_t> pick(Screen& screen, std::string_view title,
                                const std::vector<std::string>& entries, std::size_t selected) {
  const auto draw = [&] {
    screen.put_title(title);
    const std::size_t page = screen.rows() - 4;
    const std::size_t first = selected / page * page;
    for (std::size_t i = first; i < std::min(first + page, entries.size()); ++i) {
      screen.put(2 + i - first, 1, cat(i == selected ? "> " : "  ", entries[i], ' '),
                 i == selected ? Style::kSelected : Style::kPlain);
    }
    if (first + page < entries.size()) screen.put_status(say("↓ more"), Style::kDim);
    screen.put_keys({msg("↑↓ choose"), msg("Enter open"), msg("Q leave")});
  };
  for (;;) {
    const Key key = as_command(screen.ask(draw));
    if (is_quit(key) || key == keys::kEscape) return std::nullopt;
    if (key == keys::kEnter) return selected;
    if (key != keys::kUp && key != keys::kDown) continue;
    do {
      selected = step_round(selected, key == keys::kDown, entries.size());
    } while (entries[selected].empty());
  }
}

std::optional<std::string> edit_line(Screen& screen, std::string_view label, std::string text,
                                     const std::function<void()>& draw) {
  constexpr Key kControlU = 21;
  for (;;) {
    const Key key = screen.ask([&] {
      draw();
      std::string_view tail = text;
      while (width_of(label) + width_of(tail) + 4 > screen.columns()) take_code_point(tail);
      screen.put_status(cat(label, ' ', tail, '_'));
      screen.put_keys(
          {msg("Enter done"), msg("Backspace delete"), msg("Ctrl-U clear"), msg("Esc cancel")});
    });
    if (key == keys::kEnter) return text;
    if (key == keys::kEscape || key == keys::kInterrupt) return std::nullopt;
    if (key == kControlU) {
      text.clear();
    } else if (key == keys::kBackspace) {
      while (!text.empty() && (text.back() & 0xC0) == 0x80) text.pop_back();
      if (!text.empty()) text.pop_back();
    } else if (key < keys::kUp && is_printable(key) && text.size() < 4 * kMaxNameLength) {
      append_utf8(text, key);
      text = nfc(text);
    }
  }
}

}  // namespace playproof
