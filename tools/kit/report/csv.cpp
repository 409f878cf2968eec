#include "tools/kit/report/csv.hpp"

#include <utility>

#include "common/cat.hpp"
#include "common/text.hpp"
#include "libverify/record/canonical.hpp"
#include "libverify/record/deal.hpp"
#include "tools/kit/report/standings.hpp"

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

std::string flag(bool value) {
  return value ? "true" : "false";
}

std::string one_in(const std::optional<Rarity>& rarity) {
  if (!rarity) return {};
  return rarity->one_in ? cat(*rarity->one_in) : rarity->cell().english();
}

}  // namespace

bool Csv::is_sheet(std::string_view start) {
  // Later releases add columns, so only the first ones count.
  return std::ranges::any_of(
      std::array{kItemTitles, kBoardTitles, kStandingsTitles, kSeasonTitles},
      [&](std::string_view titles) { return start.starts_with(titles.substr(0, 24)); });
}

void Csv::add_row(std::string_view titles, const std::vector<std::string>& cells) {
  if (!std::exchange(has_titles_, true)) untaken_ += cat(titles, "\r\n");
  untaken_ += join(cells, ",") + "\r\n";
}

void Csv::add_item(const Checked& item) {
  const Report& report = item.report;
  const bool named = report.attributed && report.seat;
  const bool scored = report.seat && !report.scores.empty();
  const Header none;
  const Header& header = report.record ? report.record->header : none;
  add_row(kItemTitles, {text(item.source),
                        text(to_string(report.verdict)),
                        report.reason,
                        named ? text(header.seats[*report.seat].name) : "",
                        text(report.player.value_or("")),
                        scored ? number(cat(report.scores[*report.seat])) : "",
                        scored ? flag(report.won()) : "",
                        text(rules_text(header.rules, header.options)),
                        report.record ? text(deal_name(header.deal)) : "",
                        report.record ? flag(header.certified) : "",
                        report.attributed ? text(to_string(report.assurance)) : "",
                        named ? header.player_key->text() : "",
                        text(item.duplicate_of()),
                        text(report.message),
                        report.scores.empty() ? "" : flag(report.finished),
                        report.attributed && report.record->ending
                            ? text(ending_name(report.record->ending->kind))
                            : "",
                        named ? text(key_ending(header.player_key->bytes)) : "",
                        report.at_fault ? text(key_ending(report.at_fault->bytes)) : "",
                        text(item.note.english()),
                        one_in(item.rarity)});
}

void Csv::add_board(const Leaderboard::Board& board) {
  const Leaderboard::Group& group = board.group;
  for (const Leaderboard::Row& row : board.rows) {
    add_row(kBoardTitles,
            {cat(row.rank), text(row.claimed_name), text(row.player.value_or("")),
             number(cat(row.score)), flag(row.won), flag(row.same_moves()),
             text(rules_text(group.rules, group.options)), group.deal, text(group.phrase),
             hex(group.event), text(to_string(group.assurance)), row.key.text(),
             text(row.places.front()), text(key_ending(row.key.bytes)),
             text(some_places(row.places, row.places.size()).english()), text(row.note.english()),
             one_in(row.rarity)});
  }
}

void Csv::add_standings(const std::string& source, const Audit& audit) {
  const std::vector<std::size_t> ranks = ranks_of(audit);
  for (std::size_t i = 0; i < ranks.size(); ++i) {
    const Standing& row = audit.standings[i];
    const Manifest& manifest = audit.event->manifest();
    const Scoring scoring = manifest.scoring;
    const WinRate wins = win_rate(row);
    const auto interval = merit_interval(audit, i);
    const auto apart = is_apart_from_next(audit, i);
    standings_.push_back(
        {ranks[i] == 0 ? "" : cat(ranks[i]), text(row.name), number(merit_text(row, scoring)),
         text(scoring_name(scoring)), cat(row.games), cat(row.wins), decimal(wins.rate, 4),
         decimal(wins.low, 4), decimal(wins.high, 4), cat(row.forfeits), cat(row.voided),
         text(source), text(to_string(audit.verdict)), row.key ? text(key_ending(*row.key)) : "",
         manifest.attempts == 0 ? "" : cat(manifest.attempts),
         interval ? number(decimal(interval->low, 4)) : "",
         interval ? number(decimal(interval->high, 4)) : "", apart ? flag(*apart) : "",
         flag(audit.seals_checked)});
    if (manifest.season) {
      standings_.back().insert(standings_.back().end(),
                               {flag(row.key_replaced), text(manifest.season->name)});
    }
  }
}

void Csv::add_season(const SeasonAudit& season) {
  const std::string titles =
      cat(kSeasonTitles, join(season.events, "", [](const AuditedLog& log) {
            return cat(",event_", log.audit.event->manifest().season->position);
          }));
  for (const SeasonAudit::Row& row : season.standings) {
    std::vector cells{row.rank == 0 ? std::string() : cat(row.rank),
                      text(row.name),
                      cat(row.points),
                      text(kSeasonScoring),
                      flag(row.key_replaced),
                      text(key_ending(row.key)),
                      text(season.manifest().season->name),
                      text(to_string(season.verdict)),
                      flag(season.seals_checked)};
    for (const SeasonAudit::Placing& placing : row.placings) cells.push_back(cat(placing.points));
    add_row(titles, cells);
  }
}

std::string Csv::take() {
  std::size_t width = 0;
  for (const auto& row : standings_) width = std::max(width, row.size());
  const bool has_season = width > 0 && width > split(kStandingsTitles, ',').size();
  for (auto& row : std::exchange(standings_, {})) {
    row.resize(width);
    add_row(cat(kStandingsTitles, has_season ? kSeasonLogTitles : ""), row);
  }
  return std::exchange(untaken_, {});
}

}  // namespace playproof
