#include "tools/kit/report/csv.hpp"

#include <utility>

#include "common/cat.hpp"
#include "common/text.hpp"
#include "tools/kit/report/rows.hpp"

namespace playproof {
namespace {

constexpr std::string_view kItemTitles =
    "source,verdict,reason,claimed_name,player,score,won,rules,deal,certified,assurance,key,"
    "duplicate_of,message,finished,ending,key_ends,at_fault_ends,note,blind_one_in";
constexpr std::string_view kBoardTitles =
    "rank,claimed_name,player,score,won,same_moves,rules,deal,seed,event,assurance,key,source,"
    "key_ends,places,note,blind_one_in";
constexpr std::string_view kStandingsTitles =
    "rank,name,score,scoring,games,wins,win_rate,win_rate_low,win_rate_high,forfeits,voided,"
    "log,verdict,key_ends,attempt_limit,score_low,score_high,apart_from_next,seals_checked";
constexpr std::string_view kSeasonLogTitles = ",key_replaced,season";
constexpr std::string_view kLogTitles = ",event_name,reason,message,findings_total,findings,notes";
constexpr std::string_view kSeasonTitles =
    "rank,name,points,scoring,key_replaced,key_ends,season,verdict,seals_checked";

std::string text(std::string_view value) {
  std::string cell = printable(value);
  std::string_view start = trim(cell);
  constexpr std::u32string_view kStartsFormula = U"=+-@＝＋－＠";
  if (!start.empty() && kStartsFormula.find(take_code_point(start)) != std::u32string_view::npos)
    cell.insert(0, "'");
  // Where Excel splits at semicolons, an unquoted one could begin a formula in the next cell.
  if (cell.find_first_of(",;\"") == std::string::npos) return cell;
  return cat('"', join(split(cell, '"'), "\"\""), '"');
}

// Excel keeps 15 digits of a number.
std::string number(const std::string& digits) {
  const auto count = std::ranges::count_if(digits, [](char digit) { return digit >= '0'; });
  return count > 15 ? '\'' + digits : digits;
}

// An ID such as 12e45 would be read as a number.
std::string hex(const std::string& digits) {
  return !digits.empty() && digits.find_first_not_of("0123456789e") == std::string::npos
             ? '\'' + digits
             : digits;
}

std::string sheet_cell(std::string_view title, const Object& value) {
  if (value.is_null()) return {};
  if (value.is_number_float()) return number(decimal(value.get<double>(), 4));
  if (!value.is_string()) return value.dump();
  const auto& words = value.get_ref<const std::string&>();
  return title == "score" ? number(words) : title == "event" ? hex(words) : text(words);
}

std::string sheet_cells(std::string_view titles, const ResultRow& row) {
  return join(split(titles, ','), ",", [&](std::string_view title) {
    for (const Object* object : {&row.cells, &row.fields}) {
      if (const auto found = object->find(title); found != object->end())
        return sheet_cell(title, *found);
    }
    return std::string();
  });
}

}  // namespace

bool Csv::is_sheet(std::string_view start) {
  // Later releases add columns, so only the first ones count.
  return std::ranges::any_of(
      std::array{kItemTitles, kBoardTitles, kStandingsTitles, kSeasonTitles},
      [&](std::string_view titles) { return start.starts_with(titles.substr(0, 24)); });
}

void Csv::add_line(std::string_view titles, const std::string& cells) {
  if (!std::exchange(has_titles_, true)) untaken_ += cat(titles, "\r\n");
  untaken_ += cells + "\r\n";
}

void Csv::add_item(const Checked& item) {
  add_line(kItemTitles, sheet_cells(kItemTitles, item_row(item)));
}

void Csv::add_board(const Leaderboard::Board& board) {
  for (const Leaderboard::Row& row : board.rows)
    add_line(kBoardTitles, sheet_cells(kBoardTitles, board_row(board, 0, row)));
}

void Csv::hold(const ResultRow& row) {
  held_.push_back({sheet_cells(kStandingsTitles, row), sheet_cells(kSeasonLogTitles, row),
                   sheet_cells(kLogTitles, row)});
}

void Csv::add_standings(const std::string& source, const Audit& audit) {
  has_season_ = has_season_ || audit.in_season();
  ResultRow log = log_row(source, audit);
  // These two columns are an entrant's.
  log.fields.erase("name");
  log.fields.erase("games");
  std::vector<ResultRow> rows = standing_rows(audit);
  if (rows.empty()) rows.emplace_back();
  for (ResultRow& row : rows) {
    row.fields.update(log.fields);
    row.cells.update(log.cells);
    hold(row);
  }
}

void Csv::add_unread(const std::string& source, const Message& why) {
  hold({{{"log", source}, {"reason", kNotRead}, {"message", why.english()}}});
}

void Csv::add_season(const SeasonAudit& season) {
  const std::string titles =
      cat(kSeasonTitles, join(season.events, "", [](const AuditedLog& log) {
            return cat(",event_", log.audit.event->manifest().season->position);
          }));
  for (const ResultRow& row : member_rows(season)) add_line(titles, sheet_cells(titles, row));
}

std::string Csv::take() {
  for (const auto& [standing, season, log] : std::exchange(held_, {})) {
    add_line(cat(kStandingsTitles, has_season_ ? kSeasonLogTitles : "", kLogTitles),
             cat(standing, has_season_ ? season : "", log));
  }
  return std::exchange(untaken_, {});
}

}  // namespace playproof
