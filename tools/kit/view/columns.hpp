// Laying out text in a terminal's columns, where Hangul takes two.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace playproof {

std::size_t width_of(std::string_view text);
// Cut or padded to exactly `width` columns.
std::string fit(std::string_view text, std::size_t width);
std::string align_right(std::string_view text, std::size_t width);
// Breaks text at spaces into lines of at most `width` columns, and within a longer word.
std::vector<std::string> wrap(std::string_view text, std::size_t width);

}  // namespace playproof
