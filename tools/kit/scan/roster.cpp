#include "tools/kit/scan/roster.hpp"

#include <algorithm>
#include <optional>
#include <set>
#include <tuple>
#include <utility>

#include "common/cat.hpp"
#include "common/text.hpp"
#include "libverify/record/names.hpp"
#include "tools/kit/scan/column_titles.hpp"
#include "tools/kit/scan/sheet.hpp"
#include "tools/kit/view/lookalikes.hpp"

namespace playproof {
namespace {

constexpr std::string_view kBase64 =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/=";
constexpr auto kNowhere = std::string_view::npos;
constexpr std::size_t kMostTitleRows = 20;

// Every word that is meant as a key, even a broken one, so that no player drops out unnoticed.
std::vector<std::string_view> keys_in(std::string_view line) {
  std::vector<std::string_view> keys;
  for (std::size_t at = line.find_first_of(kBase64); at != kNowhere;) {
    const std::size_t end = std::min(line.find_first_not_of(kBase64, at), line.size());
    const std::string_view word = line.substr(at, end - at);
    const bool begins_as_key =
        word.size() > 8 && word.starts_with("RW") && word[2] >= 'Q' && word[2] <= 'T';
    if (begins_as_key || (word.size() >= 50 && word.size() <= 60 && end == line.size()))
      keys.push_back(word);
    at = line.find_first_of(kBase64, end);
  }
  return keys;
}

bool has_key(const Row& row) {
  return !keys_in(row.text).empty();
}

// The cell may hold a whole .pub file.
bool has_key_cell(const Row& row) {
  return row.cells.size() > 1 && std::ranges::any_of(row.cells, [](const std::string& cell) {
           const auto keys = keys_in(cell);
           return !keys.empty() && (cell == keys[0] || cell.starts_with("untrusted comment:"));
         });
}

// A `NAME KEY` line, which may also stand among a sheet's rows.
bool is_typed_line(const Row& row) {
  return has_key(row) && !has_key_cell(row);
}

bool has_address(std::string_view text) {
  const std::size_t at = text.find('@', 1);
  return at != kNowhere && text[at - 1] != ' ' &&
         text.find('.', at) < text.find_first_of(" ,;\t", at) &&
         text.find('.', at) + 2 < text.size();
}

bool has_letters(std::string_view text) {
  return std::ranges::any_of(lower_ascii(text), [](char byte) {
    return (byte >= 'a' && byte <= 'z') || (byte & 0x80) != 0;
  });
}

bool is_number(std::string_view cell) {
  return cell.find_first_of("0123456789") != kNowhere && !has_letters(cell);
}

bool could_be_a_name(std::string_view cell) {
  return has_letters(cell) && !has_address(cell) && !cell.starts_with('#') && keys_in(cell).empty();
}

std::size_t filled_cells(const Row& row) {
  return std::ranges::count(row.cells, false, &std::string::empty);
}

std::string_view uncommented(std::string_view line) {
  const std::string_view text = trim(line);
  // As in "#,Name,Key".
  const std::size_t mark = text.find_first_of(kCellSeparators);
  const bool is_header = mark != kNowhere && trim(text.substr(0, mark)) == "#" &&
                         std::ranges::any_of(split(text, text[mark]), is_surely_a_title);
  // A spreadsheet puts quotes around a comment too.
  for (const std::string_view start : {"#", "\"# ", "//", "sep=", "\"sep="}) {
    if (text.starts_with(start) && !is_header) return {};
  }
  const auto keys = keys_in(line);
  if (keys.empty()) return text.starts_with("```") ? std::string_view() : line;
  const std::size_t end = keys[0].data() + keys[0].size() - line.data();
  const std::string_view after = line.substr(end);
  return after.starts_with(' ') && trim(after).starts_with('#') ? line.substr(0, end) : line;
}

// Outside a sheet, quotes may stand around a name or around its first words.
std::string without_quotes(std::string_view name) {
  name = trim(name);
  if (!name.starts_with('"')) return std::string(name);
  const std::size_t end = name.rfind('"');
  if (end == 0) return std::string(name.substr(1));
  return cat(replace_all(name.substr(1, end - 1), "\"\"", "\""), name.substr(end + 1));
}

// The row that is most like the columns' titles, if any is.
std::optional<std::size_t> find_header(const std::vector<Row>& rows) {
  std::optional<std::size_t> header;
  std::tuple<bool, ColumnTitle, std::size_t> best;
  std::size_t rows_above = 0;
  std::size_t widest_above = 0;
  for (std::size_t index = 0; index < rows.size() && rows_above < kMostTitleRows; ++index) {
    const Row& row = rows[index];
    if (row.cells.empty()) continue;
    if (has_key(row)) break;
    ColumnTitle title = ColumnTitle::kUnknown;
    for (const std::string& cell : row.cells) title = std::min(title, title_of(cell));
    const std::size_t width = filled_cells(row);
    // A member may be called "Player" or "No Name", and those above must not pass for titles.
    const bool stands_out = width > widest_above;
    const bool fits = std::ranges::any_of(row.cells, is_surely_a_title)
                          ? (title < ColumnTitle::kRole && rows_above <= 3) ||
                                (stands_out && (width > 1 || title != ColumnTitle::kOther))
                          : width > 1 && stands_out && title <= ColumnTitle::kMentionsName &&
                                std::ranges::none_of(row.cells, is_number);
    ++rows_above;
    widest_above = std::max(widest_above, width);
    if (!fits || has_address(row.text) || is_number(row.cells[0])) continue;
    const std::tuple rank(width == 1, title, SIZE_MAX - width);
    if (header && best <= rank) continue;
    header = index;
    best = rank;
  }
  return header;
}

// Split at the one separator that divides the most rows; a plain list is not split at all.
std::vector<Row> roster_rows(std::string_view text) {
  std::vector<Row> best = rows_of(text, kNoSeparator, uncommented);
  std::ptrdiff_t most = 0;
  for (const char separator : kCellSeparators) {
    if (text.find(separator) == kNowhere) continue;
    std::vector<Row> rows = rows_of(text, separator, uncommented);
    const auto is_divided = [](const Row& row) {
      // A tab after a comma only lines the columns up.
      return row.cells.size() > 1 && !is_typed_line(row) && !row.cells[0].ends_with(',');
    };
    const auto header = find_header(rows);
    const bool is_sheet =
        (header && is_divided(rows[*header])) || std::ranges::any_of(rows, has_key_cell) ||
        std::ranges::none_of(rows, [](const Row& row) { return row.cells.size() == 1; });
    const std::ptrdiff_t divided = std::ranges::count_if(rows, is_divided);
    if (!is_sheet || divided <= most) continue;
    most = divided;
    best = std::move(rows);
  }
  return best;
}

class RosterReader {
 public:
  RosterReader(std::string file, RosterUse use) : file_(std::move(file)), use_(use) {}

  RosterFile read(std::string_view text) {
    take_rows(roster_rows(text));
    column_ = name_column();
    for (const Row& row : players_) read_player(row);
    if (read_.roster.empty() && !use_.keys_optional)
      throw Mistake(msg("{file} lists no player; write one a line, as NAME PUBLIC-KEY", file_));
    std::erase_if(read_.without_key,
                  [&](const std::string& name) { return lines_.contains(name); });
    return std::move(read_);
  }

 private:
  [[noreturn]] void refuse(const Row& row, const Message& problem) const {
    throw Mistake(msg("{file}:{line}: {problem}", file_, row.line, problem));
  }

  void doubt(const Row& row, const Message& problem) {
    read_.warnings.push_back(msg("{file}:{line}: {problem}", file_, row.line, problem));
  }

  void check_readable(const Row& row, std::string_view text) const {
    if (text.find("\uFFFD") == kNowhere && std::ranges::count(text, '\0') < 2) return;
    refuse(row,
           msg("this line is not in UTF-8, or in the encoding that was named; save the file as "
               "UTF-8 (\"CSV UTF-8\" in Excel), or name its encoding, as with --encoding cp949"));
  }

  // Sorts them into comments, titles, the header and the players.
  void take_rows(std::vector<Row> rows) {
    const auto header = find_header(rows);
    if (header) header_ = rows[*header];
    check_readable(header_, header_.text);
    const bool has_titles = !header && !use_.keys_optional;  // All that stands above the first key.
    for (Row& row : rows) {
      if (row.cells.empty()) {
        // Spreadsheets write a name such as #1 Fan without quotes.
        if (row.text.starts_with('#') &&
            (is_number(row.text.substr(1, 1)) || (row.text[1] != ' ' && has_key(row))))
          doubt(row, msg("read as a comment; if it is a player, put the name in double quotes"));
        continue;
      }
      if (!header) check_readable(row, row.text.substr(0, row.text.find(" # ")));
      if (row.line < header_.line || (has_titles && players_.empty() && !has_key(row))) {
        if (filled_cells(row) >= filled_cells(header_) && !may_be_a_heading(row.text))
          doubt(row, msg("read as a title; if it is a player, list them with the others"));
      } else if (row.cells != header_.cells) {
        players_.push_back(std::move(row));
      }
    }
    if (players_.empty() || has_key(players_.back()) || has_address(players_.back().text)) return;
    if (!is_total(players_.back().cell(0))) return;
    doubt(players_.back(), msg("read as a total, and not as a player"));
    players_.pop_back();
  }

  std::set<std::size_t> columns_with(bool (*test)(std::string_view cell)) const {
    std::set<std::size_t> columns;
    for (const Row& row : players_) {
      if (is_typed_line(row)) continue;
      for (std::size_t column = 0; column < row.cells.size(); ++column) {
        if (test(row.cells[column])) columns.insert(column);
      }
    }
    return columns;
  }

  std::size_t name_column() {
    std::set<std::size_t> columns = columns_with(could_be_a_name);
    if (const auto titled = column_by_title(columns)) return *titled;
    // Beside keys alone, the title may be in any language.
    const bool is_evident = !use_.keys_optional && columns.size() == 1 &&
                            columns_with(has_address).empty() &&
                            title_of(header_.cell(*columns.begin())) == ColumnTitle::kUnknown;
    if (filled_cells(header_) > 1 && !is_evident)
      refuse(header_, msg("no column is titled as the names; call that one \"Name\""));
    if (columns.empty())
      columns = columns_with(
          [](std::string_view cell) { return has_address(cell) || cell.starts_with('#'); });
    if (columns.empty()) columns = columns_with(is_number);
    if (columns.size() < 2) return columns.empty() ? 0 : *columns.begin();
    const auto first_in = [&](std::size_t column) -> const Row& {
      return *std::ranges::find_if(players_,
                                   [&](const Row& row) { return !row.cell(column).empty(); });
    };
    const std::size_t one = *columns.begin();
    const std::size_t other = *std::next(columns.begin());
    refuse(
        first_in(other),
        msg("several columns could be the name, such as those of {one} and {other}; add a "
            "header row that calls one \"Name\", or put a name that holds a comma in double quotes",
            in_quotes(first_in(one).cell(one)), in_quotes(first_in(other).cell(other))));
  }

  std::optional<std::size_t> column_by_title(const std::set<std::size_t>& with_names) {
    std::set<std::pair<ColumnTitle, std::size_t>> claims;
    for (std::size_t column = 0; column < header_.cells.size(); ++column) {
      const ColumnTitle title = title_of(header_.cells[column]);
      if (title == ColumnTitle::kPublicName) is_public_name_ = true;
      // A title that stands alone may be that of the whole sheet.
      if (title >= ColumnTitle::kOther ||
          (filled_cells(header_) == 1 && !is_public_name_ && !with_names.contains(column)))
        continue;
      // A form's "Username" often holds mail addresses.
      const bool is_last_resort = title > ColumnTitle::kNickname && !with_names.contains(column);
      claims.emplace(is_last_resort ? ColumnTitle::kOther : title, column);
    }
    if (claims.empty()) return std::nullopt;
    const ColumnTitle best = claims.begin()->first;
    const std::size_t chosen = claims.begin()->second;
    for (const auto& claim : claims) {
      const bool is_close =
          (!is_public_name_ && asks_for_a_real_name(header_.cells[chosen])) ||
          (best == ColumnTitle::kName && claim.first == ColumnTitle::kNickname) ||
          (best == ColumnTitle::kMentionsName && claim.first == ColumnTitle::kRole);
      const auto differs = [&](const Row& row) {
        return row.cell(claim.second) != row.cell(chosen);
      };
      if ((claim.first != best && !is_close) || !with_names.contains(claim.second) ||
          std::ranges::none_of(players_, differs))
        continue;
      const Message both =
          msg("the columns {one} and {other} could both be the name; call the one to show \"Public "
              "name\"",
              in_quotes(header_.cells[chosen]), in_quotes(header_.cells[claim.second]));
      if (!is_close || use_.to_be_signed) refuse(header_, both);
      doubt(header_, both);
    }
    return chosen;
  }

  // From a `NAME KEY` line, or from a name's cell in which the key was typed too.
  std::string name_beside(std::string_view key, const Row& row) const {
    const bool is_sheet = filled_cells(header_) > 1 && row.cells.size() > 1;
    const std::string_view text = is_sheet ? row.cell(column_) : row.text;
    const std::size_t at = text.rfind(key);
    if (at == kNowhere) refuse(row, msg("the key shares its cell with other text; remove that"));
    std::string_view name = trim(text.substr(0, at));
    std::string_view after = trim(text.substr(at + key.size()));
    if (after.starts_with('#') || after.find_first_not_of(",;\"") == kNowhere) after = {};
    if (name.empty()) return without_quotes(after.substr(0, after.find(" # ")));
    if (!after.empty()) refuse(row, msg("there is text after the key; put # before a comment"));
    if (kCellSeparators.find(name.back()) != kNowhere) name.remove_suffix(1);
    return without_quotes(name);
  }

  std::string name_in(const Row& row) const {
    const bool is_line = row.cells.size() == 1 && column_ == 0;
    const std::string_view text = trim(row.text);
    if (row.has_open_quote && (!is_line || std::ranges::count(text, '"') % 2 == 1))
      refuse(row, msg("a cell does not end at its closing quote; put the quotes around all of it"));
    const std::string name =
        is_line
            ? without_quotes(text.substr(0, text.starts_with('"') ? kNowhere : text.find(" # ")))
            : std::string(row.cell(column_));
    const std::size_t mark = name.find_first_of(kCellSeparators);
    const bool overflows = filled_cells(header_) > 1 && row.cells.size() > header_.cells.size() &&
                           could_be_a_name(row.cell(column_ + 1));
    const bool is_undivided = mark != kNowhere && !has_key(row) && text.find('"') == kNowhere &&
                              (is_line || header_.cells.empty());
    if (!overflows && !is_undivided) return name;
    refuse(row, msg("the name could be {one} or {other}; put it in double quotes, or give every "
                    "column a title",
                    in_quotes(overflows ? name : name.substr(0, mark)),
                    in_quotes(overflows ? cat(name, ", ", row.cell(column_ + 1)) : name)));
  }

  // Without a name, a row may still have its number, or what the sheet fills in by itself.
  bool is_unused(const Row& row) const {
    if (has_key(row) || has_address(row.text)) return false;
    for (std::size_t column = 0; column < row.cells.size(); ++column) {
      const bool is_for_names =
          row.cells.size() == 1 || title_of(header_.cell(column)) < ColumnTitle::kOther;
      if (is_for_names && has_letters(row.cells[column])) return false;
    }
    return true;
  }

  std::string checked_name(const std::string& typed, const Row& row) const {
    check_readable(row, typed);
    if (typed.empty())
      refuse(row, msg("it has no name; add one, or make the line a comment with #"));
    if (has_address(typed) && !is_public_name_) {
      refuse(row, msg("{name} is a mail address, which the results would make public; give a name, "
                      "or if you mean it, put the title \"Public name\" above that column",
                      in_quotes(typed)));
    }
    try {
      return use_.to_be_signed ? make_name(typed) : read_name(typed);
    } catch (const Mistake& mistake) {
      refuse(row, msg("{problem}; correct it", mistake.message));
    }
  }

  void read_player(const Row& row) {
    const auto keys = keys_in(row.text);
    if (std::ranges::count(keys, 56, &std::string_view::size) > 1)
      refuse(row, msg("it has two keys; give each player a line of their own"));
    if (!keys.empty()) {
      add(row, *std::ranges::max_element(keys, {}, &std::string_view::size));
    } else if (const std::string name = name_in(row); name.empty() && is_unused(row)) {
      if (has_letters(row.text)) doubt(row, msg("passed over, since it has no name"));
    } else if (use_.keys_optional) {
      invite(row, checked_name(name, row));
    } else if (!row.text.starts_with("\"#")) {
      refuse(row, msg("it has no public key; add one, or make the line a comment with #"));
    }
  }

  // Whether the first row is set off as a title is: by an empty line, or by its empty cells.
  bool is_set_off() const {
    if (players_.size() < 3 || std::ranges::any_of(players_, has_key)) return false;
    const auto is_narrow = [](const Row& row) { return filled_cells(row) == 1; };
    const bool rest_is_one_block = players_.back().line - players_[1].line + 2 == players_.size();
    return (rest_is_one_block && players_[1].line > players_[0].line + 1) ||
           (is_narrow(players_[0]) && std::ranges::count_if(players_, is_narrow) == 1);
  }

  void invite(const Row& row, std::string name) {
    const bool is_heading = header_.cells.empty() && &row == players_.data() &&
                            (may_be_a_heading(name) || is_set_off());
    if (!is_public_name_ && (is_heading || is_surely_a_title(name))) {
      refuse(row, msg("{name} could be a title or a member; put # before a title, or put the title "
                      "\"Public name\" above the members",
                      in_quotes(name)));
    }
    if (invited_.insert(name).second) {
      read_.without_key.push_back(std::move(name));
    } else {
      doubt(row, msg("{name} is listed twice, and is taken as one member", in_quotes(name)));
    }
  }

  void add(const Row& row, std::string_view spelled) {
    PublicKey key;
    try {
      key = PublicKey::parse(spelled);
    } catch (const KeyError& error) {
      refuse(row, msg("the key cannot be used: {problem}", message_of(error)));
    }
    const std::string typed = is_typed_line(row) ? name_beside(spelled, row) : name_in(row);
    const std::string name = checked_name(typed == spelled ? "" : typed, row);
    const auto [entry, is_new_key] = read_.roster.emplace(key.bytes, name);
    const auto [first, is_new_name] = lines_.emplace(name, row.line);
    if (entry->second != name) {
      refuse(row, msg("one key has two names: {name} here and {other} on line {line}; keep one",
                      in_quotes(name), in_quotes(entry->second), lines_[entry->second]));
    }
    if (is_new_key && !is_new_name) {
      refuse(row,
             msg("{name} has two keys, here and on line {line}; keep one, or tell the two players "
                 "apart by name",
                 in_quotes(name), first->second));
    }
  }

  std::string file_;
  RosterUse use_;
  Row header_;
  std::vector<Row> players_;
  std::size_t column_ = 0;
  bool is_public_name_ = false;  // Whether the header asks for the column just as it is.
  RosterFile read_;
  std::map<std::string, std::size_t> lines_;  // Of the names that have a key.
  std::set<std::string> invited_;
};

}  // namespace

RosterFile parse_roster(std::string_view text, const std::string& file, RosterUse use) {
  RosterFile parsed = RosterReader(file, use).read(text);
  std::vector<std::string> names = parsed.without_key;
  for (const auto& [key, name] : parsed.roster) names.push_back(name);
  for (const Message& twins : lookalike_names(names))
    parsed.warnings.push_back(msg("{file}: {twins}; rename one of the two", file, twins));
  return parsed;
}

bool looks_like_roster(std::string_view text) {
  try {
    return text.find("RW") != kNowhere && !parse_roster(text, {}).roster.empty();
  } catch (const Mistake&) {
    return false;
  }
}

}  // namespace playproof
