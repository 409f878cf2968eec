#include "tools/kit/scan/sheet.hpp"

#include <csv.h>

#include <algorithm>
#include <new>

#include "common/text.hpp"

namespace playproof {
namespace {

// Not in strict mode, since people type quotes into cells that have none around them.
class CsvRow {
 public:
  CsvRow(Row& row, char separator) : row_(&row) {
    csv_init(&parser_, 0);
    csv_set_delim(&parser_, static_cast<unsigned char>(separator));
  }
  CsvRow(const CsvRow&) = delete;
  CsvRow& operator=(const CsvRow&) = delete;
  ~CsvRow() { csv_free(&parser_); }

  void feed(std::string_view line) {
    const std::string text = std::string(line) + '\n';
    row_->text.append(row_->text.empty() ? "" : " ").append(line);
    row_->has_open_quote = true;
    // Its buffer grows by a fixed step, which would make a long cell quadratic.
    csv_set_blk_size(&parser_, csv_get_buffer_size(&parser_) + text.size() + 1);
    if (csv_parse(&parser_, text.data(), text.size(), add_cell, end_row, row_) != text.size())
      throw std::bad_alloc();
  }
  void finish() { csv_fini(&parser_, add_cell, nullptr, row_); }

 private:
  static void add_cell(void* bytes, std::size_t size, void* row) {
    const std::string_view cell = trim({static_cast<const char*>(bytes), size});
    static_cast<Row*>(row)->cells.push_back(replace_all(cell, "\n", " "));
  }
  static void end_row(int /*terminator*/, void* row) {
    static_cast<Row*>(row)->has_open_quote = false;
  }

  csv_parser parser_{};
  Row* row_;
};

// Spreadsheets and web pages leave these spaces and marks around a name or a key.
std::string plain_text(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    const char32_t letter = take_code_point(text);
    if (letter == '\r') {
      if (!text.starts_with('\n')) plain += '\n';
    } else if (letter == 0xA0 || letter == 0x3000 || letter == 0x202F) {
      plain += ' ';
    } else if (letter != 0x200B && letter != 0xFEFF && letter != 0x200E && letter != 0x1A) {
      append_utf8(plain, letter);
    }
  }
  return plain;
}

}  // namespace

std::vector<Row> rows_of(std::string_view text, char separator,
                         std::string_view (*uncommented)(std::string_view line)) {
  const std::string plain = plain_text(text);
  const std::vector<std::string_view> lines = split(plain, '\n');
  std::vector<Row> rows;
  for (std::size_t index = 0; index < lines.size(); ++index) {
    if (lines[index].find_first_not_of(",;\t \"") == std::string_view::npos) continue;
    Row& row = rows.emplace_back(Row{.line = index + 1});
    const std::string_view line = uncommented(lines[index]);
    if (line.empty()) {
      row.text = trim(lines[index]);
      continue;
    }
    CsvRow reader(row, separator);
    reader.feed(line);
    for (auto quotes = std::ranges::count(line, '"');
         row.has_open_quote && quotes % 2 == 1 && index + 1 < lines.size();) {
      reader.feed(lines[++index]);
      quotes += std::ranges::count(lines[index], '"');
    }
    reader.finish();
  }
  return rows;
}

}  // namespace playproof
