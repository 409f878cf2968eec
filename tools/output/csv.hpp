// Results as a sheet that Excel opens correctly.
#pragma once

#include "libverify/event/auditor.hpp"
#include "tools/output/leaderboard.hpp"
#include "tools/system/files.hpp"

namespace playproof {

// One sheet holds one kind of row. Every member throws Failure.
class Csv {
 public:
  Csv(std::string path, const std::vector<std::string>& inputs);

  void add_item(const std::string& source, const Report& report, const std::string& duplicate_of);
  void add_board(const Leaderboard::Board& board);
  void add_standings(const std::string& source, const Audit& audit);
  void finish();

 private:
  void add_row(std::string_view titles, const std::vector<std::string>& cells);

  std::string path_;
  Descriptor file_;
  std::string unwritten_ = "\xEF\xBB\xBF";  // Without a BOM, Excel reads the system's code page.
  bool has_titles_ = false;
};

}  // namespace playproof
