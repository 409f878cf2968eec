#include "tools/kit/view/columns.hpp"

#include <utf8proc.h>

#include <algorithm>

#include "common/text.hpp"

namespace playproof {
namespace {

std::size_t columns_of(char32_t code_point) {
  return utf8proc_charwidth(static_cast<utf8proc_int32_t>(code_point));
}

}  // namespace

std::size_t width_of(std::string_view text) {
  std::size_t width = 0;
  while (!text.empty()) width += columns_of(take_code_point(text));
  return width;
}

std::string fit(std::string_view text, std::size_t width) {
  const bool too_wide = width_of(text) > width;
  std::string fitted;
  std::size_t used = too_wide ? 1 : 0;
  while (!text.empty()) {
    const char32_t letter = take_code_point(text);
    if (used + columns_of(letter) > width) break;
    used += columns_of(letter);
    append_utf8(fitted, letter);
  }
  if (too_wide && width > 0) fitted += "…";
  return fitted.append(width - std::min(used, width), ' ');
}

std::string align_right(std::string_view text, std::size_t width) {
  return std::string(width - std::min(width, width_of(text)), ' ').append(text);
}

std::vector<std::string> wrap(std::string_view text, std::size_t width) {
  std::vector<std::string> lines(1);
  std::size_t used = 0;
  for (std::string_view word : split(text, ' ')) {
    const bool fits = used + 1 + width_of(word) <= width;
    if (used > 0 && !fits) lines.emplace_back();
    if (used > 0 && fits) lines.back() += ' ';
    used = used > 0 && fits ? used + 1 : 0;
    while (!word.empty()) {
      std::string letter;
      append_utf8(letter, take_code_point(word));
      if (used > 0 && used + width_of(letter) > width) {
        lines.emplace_back();
        used = 0;
      }
      lines.back() += letter;
      used += width_of(letter);
    }
  }
  return lines;
}

}  // namespace playproof
