#include "tools/kit/report/text_page.hpp"

#include <algorithm>

#include "common/text.hpp"
#include "tools/kit/report/verdict_words.hpp"
#include "tools/kit/view/columns.hpp"

namespace playproof {

void TextPage::line(const Message& words, std::string_view indent) {
  end_fields();
  text_ += cat(indent, printable(style_->voice.say(words)), '\n');
}

void TextPage::heading(const std::string& source, Verdict verdict, const std::string& reason) {
  end_fields();
  const std::string translated = style_->voice.say(verdict_words(verdict));
  const char* colour = verdict == Verdict::kValid     ? "\x1b[1;32m"
                       : verdict == Verdict::kInvalid ? "\x1b[1;31m"
                                                      : "\x1b[1;33m";
  text_ += cat(printable(source), ": ", style_->colours ? colour : "", to_string(verdict),
               style_->colours ? "\x1b[0m" : "",
               verdict == Verdict::kValid ? "" : cat(" (", reason, ')'),
               translated == to_string(verdict) ? "" : " · " + translated, '\n');
}

void TextPage::field(const Message& label, const Message& words) {
  fields_.emplace_back(style_->voice.say(label), printable(style_->voice.say(words)));
}

void TextPage::end_fields() {
  std::size_t width = 9;
  for (const auto& [label, text] : fields_) width = std::max(width, width_of(label) + 1);
  const std::string next_line = '\n' + std::string(2 + width, ' ');
  for (const auto& [label, text] : fields_) {
    text_ += cat("  ", fit(label, width),
                 style_->wraps ? join(wrap(text, 77 - width), next_line) : text, '\n');
  }
  fields_.clear();
}

std::string TextPage::take() {
  end_fields();
  return std::move(text_);
}

void TextPage::table(const Cells& cells) {
  end_fields();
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
