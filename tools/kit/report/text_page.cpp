#include "tools/kit/report/text_page.hpp"

#include <algorithm>

#include "common/text.hpp"
#include "tools/kit/view/columns.hpp"

namespace playproof {

void TextPage::line(const Message& words, std::string_view indent) {
  text_ += cat(indent, printable(style_->voice.say(words)), '\n');
}

void TextPage::heading(const std::string& source, Verdict verdict, const std::string& reason) {
  const char* colour = verdict == Verdict::kValid     ? "\x1b[1;32m"
                       : verdict == Verdict::kInvalid ? "\x1b[1;31m"
                                                      : "\x1b[1;33m";
  text_ += cat(printable(source), ": ", style_->colours ? colour : "", to_string(verdict),
               style_->colours ? "\x1b[0m" : "",
               verdict == Verdict::kValid ? "" : cat(" (", reason, ')'), '\n');
}

void TextPage::field(const Message& label, const Message& words) {
  const std::string text = printable(style_->voice.say(words));
  text_ += cat("  ", fit(style_->voice.say(label), 9),
               style_->wraps ? join(wrap(text, 68), "\n           ") : text, '\n');
}

void TextPage::table(const Cells& cells) {
  std::vector<std::size_t> widths(cells.at(0).size());
  std::vector<bool> numeric(widths.size(), true);
  for (const auto& row : cells) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      widths[column] = std::max(widths[column], width_of(row[column]));
      if (&row != cells.data() &&
          row[column].find_first_not_of("0123456789.-% ") != std::string::npos)
        numeric[column] = false;
    }
  }
  for (const auto& row : cells) {
    std::string text;
    for (std::size_t column = 0; column < row.size(); ++column) {
      text += "  " + (numeric[column] ? align_right(row[column], widths[column])
                                      : fit(row[column], widths[column]));
    }
    text_ += printable(text.erase(text.find_last_not_of(' ') + 1)) + '\n';
  }
}

}  // namespace playproof
