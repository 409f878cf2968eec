// The rows and cells of a spreadsheet's export, as libcsv reads them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace playproof {

// Those that text is less likely to hold come first.
constexpr std::string_view kCellSeparators = "\t;,";
constexpr char kNoSeparator = '\r';

struct Row {
  std::size_t line = 0;
  std::string text;                // With a space for each line break in a cell.
  std::vector<std::string> cells;  // Trimmed, and without their quotes. A comment has none.
  bool has_open_quote = false;

  std::string_view cell(std::size_t column) const {
    return column < cells.size() ? std::string_view(cells[column]) : std::string_view();
  }
};

// Leaves out the empty ones. `uncommented` gives what counts of a line that begins a row.
std::vector<Row> rows_of(std::string_view text, char separator,
                         std::string_view (*uncommented)(std::string_view line));

}  // namespace playproof
