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
  explicit CsvRow(char separator) {
    csv_init(&parser_, 0);
    csv_set_delim(&parser_, static_cast<unsigned char>(separator));
  }
  CsvRow(const CsvRow&) = delete;
  CsvRow& operator=(const CsvRow&) = delete;
  ~CsvRow() { csv_free(&parser_); }

  void feed(std::string_view text) {
    // Its buffer grows by a fixed step, which would make a long cell quadratic.
    csv_set_blk_size(&parser_, csv_get_buffer_size(&parser_) + text.size() + 1);
    if (csv_parse(&parser_, text.data(), text.size(), add_cell, end_row, this) != text.size())
      throw std::bad_alloc();
  }
  bool has_ended() const { return has_ended_; }
  std::vector<std::string> finish() {
    csv_fini(&parser_, add_cell, end_row, this);
    if (cells_.empty()) cells_.emplace_back();
    return std::move(cells_);
  }

 private:
  static void add_cell(void* bytes, std::size_t size, void* row) {
    static_cast<CsvRow*>(row)->cells_.emplace_back(trim({static_cast<const char*>(bytes), size}));
  }
  static void end_row(int /*terminator*/, void* row) {
    static_cast<CsvRow*>(row)->has_ended_ = true;
  }

  csv_parser parser_{};
  std::vector<std::string> cells_;
  bool has_ended_ = false;
};

}  // namespace

std::vector<std::string> cells_of(std::string_view row, char separator) {
  CsvRow reader(separator);
  reader.feed(row);
  return reader.finish();
}

std::size_t lines_in_row(std::span<const std::string> lines) {
  // Where a row ends does not depend on which separator it uses, so they all count as one.
  const auto is_separator = [](char byte) {
    return kCellSeparators.find(byte) != std::string_view::npos;
  };
  CsvRow reader(',');
  for (std::size_t index = 0; index < lines.size(); ++index) {
    std::string line = lines[index] + '\n';
    std::ranges::replace_if(line, is_separator, ',');
    reader.feed(line);
    if (reader.has_ended()) return index + 1;
  }
  return 0;
}

}  // namespace playproof
