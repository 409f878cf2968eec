// Results as a sheet that Excel opens correctly.
#pragma once

#include <string>
#include <vector>

#include "libverify/event/auditor.hpp"
#include "libverify/event/season_audit.hpp"
#include "tools/kit/report/survey.hpp"

namespace playproof {

struct ResultRow;

// One sheet holds one kind of row.
class Csv {
 public:
  // Whether a file that begins so, after its BOM, is one of these sheets.
  static bool is_sheet(std::string_view start);

  void add_item(const Checked& item);
  void add_board(const Leaderboard::Board& board);
  // A row for each entrant, or one for the log if it has no standings.
  void add_standings(const std::string& source, const Audit& audit);
  void add_unread(const std::string& source, const Message& why);
  void add_season(const SeasonAudit& season);
  // The bytes since the last call. Add the standings of every log before it.
  std::string take();

 private:
  void add_line(std::string_view titles, const std::string& cells);
  void hold(const ResultRow& row);

  std::string untaken_ = "\xEF\xBB\xBF";  // Without a BOM, Excel reads the system's code page.
  bool has_titles_ = false;
  // These wait, since a season's log among them gives the sheet more columns.
  std::vector<std::array<std::string, 3>> held_;
  bool has_season_ = false;
};

}  // namespace playproof
