#include "engine/core/cat.hpp"
#include "tools/screen/screens.hpp"
#include "tools/screen/widgets.hpp"
#include "tools/system/clipboard.hpp"

namespace playproof {

void show_end(Screen& screen, const Outcome& outcome) {
  const bool has_code = !outcome.code.empty();
  std::vector<Pager::Line> lines;
  for (std::string& line : result_lines(outcome.report))
    lines.push_back({std::move(line), Style::kBold});
  lines.emplace_back();
  if (has_code) {
    lines.push_back({"You won. Post this code:", Style::kGood});
    lines.push_back({outcome.code});
  } else {
    lines.push_back({why_no_code(outcome.report)});
  }
  lines.emplace_back();
  lines.push_back({"How it adds up", Style::kBold});
  for (std::string& line : working_lines(outcome.report)) lines.push_back({std::move(line)});

  Pager pager(std::move(lines));
  std::string status;
  for (;;) {
    const Key key = as_command(screen.ask([&] {
      screen.put_title("Game over");
      pager.draw(screen);
      if (!status.empty()) screen.put_status(status);
      screen.put_keys(cat(has_code ? "C copy the code   " : "", "↑↓ scroll   Enter or Q close"));
    }));
    if (is_quit(key) || key == keys::kEnter || key == keys::kEscape) return;
    status = has_code && key == 'c' ? copy_to_clipboard(outcome.code) : "";
    pager.scroll(key);
  }
}

}  // namespace playproof
