// The rows and cells of a spreadsheet's export, as libcsv reads them.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace playproof {

constexpr std::string_view kCellSeparators = ",;\t";

// Trimmed, and without their quotes. There is at least one.
std::vector<std::string> cells_of(std::string_view row, char separator);
// How many of these lines the row that begins on the first one takes; 0 if a quote never closes.
std::size_t lines_in_row(std::span<const std::string> lines);

}  // namespace playproof
