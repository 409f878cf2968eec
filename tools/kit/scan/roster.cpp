#include "tools/kit/scan/roster.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "common/cat.hpp"
#include "common/text.hpp"
#include "libverify/record/names.hpp"
#include "tools/kit/scan/sheet.hpp"
#include "tools/kit/view/lookalikes.hpp"

namespace playproof {
namespace {

constexpr std::string_view kBase64 =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/=";
constexpr auto kNowhere = std::string_view::npos;
// In column titles; the likeliest first.
constexpr std::array kNameWords{"name",   "이름", "닉네임", "성명",
                                "player", "nick", "참가자", "선수"};
// Whole titles that beat any other with such a word in it, as "Name" beats "Team name".
constexpr std::array kNameTitles{"name",      "이름",        "성명",     "player name",
                                 "your name", "참가자 이름", "선수 이름"};
constexpr std::array kKeyWords{"key", "키"};

bool mentions(std::string_view title, std::string_view word) {
  return nfc(lower_ascii(title)).find(word) != kNowhere;
}

// The lower, the likelier that this column holds the name; kNowhere if nothing says that it does.
std::size_t rank_of_title(std::string_view title) {
  const std::string bare = nfc(lower_ascii(trim(title.substr(0, title.find_first_of("(*:?")))));
  if (const auto whole = std::ranges::find(kNameTitles, bare); whole != kNameTitles.end())
    return whole - kNameTitles.begin();
  for (std::size_t index = 0; index < kNameWords.size(); ++index) {
    if (mentions(title, kNameWords[index])) return kNameTitles.size() + index;
  }
  return kNowhere;
}

bool is_header(std::string_view row) {
  const auto in_row = [&](std::string_view word) { return mentions(row, word); };
  return std::ranges::any_of(kNameWords, in_row) && std::ranges::any_of(kKeyWords, in_row);
}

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

// The cells, with a whole .pub file cut down to its key; none unless the key has a cell to itself.
std::vector<std::string> cells_around(std::string_view key, std::string_view row, char separator) {
  std::vector<std::string> cells = cells_of(row, separator);
  for (std::string& cell : cells) {
    if (cell.starts_with("untrusted comment:") && cell.ends_with(key)) cell = key;
  }
  if (cells.size() == 1 || std::ranges::find(cells, key) == cells.end()) cells.clear();
  return cells;
}

bool has_key_cell(std::string_view row) {
  const auto keys = keys_in(row);
  return !keys.empty() && std::ranges::any_of(kCellSeparators, [&](char separator) {
    return !cells_around(keys.front(), row, separator).empty();
  });
}

// As in "#,Name,Key".
bool begins_with_hash_cell(std::string_view row) {
  return std::ranges::any_of(kCellSeparators, [&](char separator) {
    const auto cells = cells_of(row, separator);
    return cells.size() > 1 && cells[0] == "#";
  });
}

// A spreadsheet puts quotes around a comment too, so "#1 Fan" is a name only with a key after it.
bool is_comment(std::string_view row) {
  if (!row.starts_with("\"#"))
    return row.starts_with('#') || row.starts_with("//") ||
           (row.starts_with("```") && keys_in(row).empty());
  return row.starts_with("\"# ") ||
         keys_in(row.substr(std::min(row.find('"', 1), row.size()))).empty();
}

// Spreadsheets write a name such as #1 Fan without quotes.
bool may_be_a_player(std::string_view comment) {
  const bool numbered = comment.size() > 1 && comment[1] >= '0' && comment[1] <= '9';
  return comment.starts_with('#') && !comment.starts_with("# ") &&
         (numbered ? !keys_in(comment).empty() : has_key_cell(comment));
}

// Outside a sheet, quotes may stand around a name or around its first words.
std::string without_quotes(std::string_view name) {
  name = trim(name);
  const std::size_t end = name.starts_with('"') ? name.rfind('"') : kNowhere;
  if (end == kNowhere) return std::string(name);
  return cat(cells_of(name.substr(0, end + 1), '\n')[0], name.substr(end + 1));
}

bool has_columns(std::string_view row) {
  return std::ranges::any_of(kCellSeparators, [&](char separator) {
    const auto cells = cells_of(row, separator);
    return std::ranges::count(cells, false, &std::string::empty) > 1;
  });
}

bool has_name_title(std::string_view row) {
  const auto is_title = [](const std::string& cell) {
    const std::string bare = nfc(lower_ascii(cell));
    return rank_of_title(cell) < kNameTitles.size() || std::ranges::count(kNameWords, bare) > 0;
  };
  return std::ranges::any_of(kCellSeparators, [&](char separator) {
    return std::ranges::any_of(cells_of(row, separator), is_title);
  });
}

// Spreadsheets and web pages leave these spaces and marks around a name or a key.
std::string with_plain_spaces(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    const char32_t letter = take_code_point(text);
    if (letter == 0xA0 || letter == 0x3000 || letter == 0x202F || letter == '\r') {
      plain += ' ';
    } else if (letter != 0x200B && letter != 0xFEFF && letter != 0x200E && letter != 0x1A) {
      append_utf8(plain, letter);
    }
  }
  return plain;
}

// The lines, where a line break inside a quoted cell is a space and does not end one.
std::vector<std::pair<std::size_t, std::string>> rows_of(std::string_view text) {
  std::vector<std::string> lines;
  for (std::string_view line : split(text, text.find('\n') == kNowhere ? '\r' : '\n')) {
    if (line.ends_with('\r')) line.remove_suffix(1);
    lines.push_back(with_plain_spaces(line));
  }
  std::vector<std::pair<std::size_t, std::string>> rows;
  for (std::size_t index = 0, searched = 0; index < lines.size(); ++index) {
    const std::string& line = lines[index];
    std::string& row = rows.emplace_back(index + 1, line).second;
    if (index < searched || std::ranges::count(line, '"') % 2 == 0) continue;
    // In a comment or a NAME KEY line, a quote opens no cell.
    if (trim(line).starts_with('#') && !begins_with_hash_cell(line)) continue;
    if (trim(line).starts_with("//") || (!keys_in(line).empty() && !has_key_cell(line))) continue;
    const std::size_t count = lines_in_row(std::span(lines).subspan(index));
    searched = count == 0 ? lines.size() : index + count;
    std::string joined = join(std::span(lines).subspan(index, count), " ");
    if (count == 0 || std::ranges::count(joined, '"') % 2 == 1) continue;  // A stray quote.
    row = std::move(joined);
    index += count - 1;
  }
  return rows;
}

class Parser {
 public:
  Parser(std::string file, RosterUse use) : file_(std::move(file)), use_(use) {}

  RosterFile parse(std::string_view text) {
    for (const auto& [number, row] : rows_of(text)) {
      line_ = number;
      read_row(row);
    }
    if (roster_.empty() && !use_.keys_optional) {
      throw Mistake(msg("{file} lists no player; write one a line, as NAME PUBLIC-KEY", file_));
    }
    std::erase_if(without_key_, [&](const std::string& name) { return lines_.contains(name); });
    return {std::move(roster_), std::move(warnings_), std::move(without_key_)};
  }

 private:
  void read_row(const std::string& row) {
    const std::string_view content = trim(row);
    if (content.find_first_not_of(",;\t \"") == kNowhere) return;
    const auto keys = keys_in(content);
    if (use_.keys_optional && keys.empty()) {
      read_keyless_row(row);
    } else if (is_comment(content)) {
      if (roster_.empty() && keys.empty() && is_header(row) && begins_with_hash_cell(row))
        heading_ = row;
      if (may_be_a_player(content))
        doubt(msg("read as a comment; if it is a player, put the name in double quotes"));
    } else if (!keys.empty()) {
      add(row, keys);
    } else if (roster_.empty() && (is_header(row) || !is_below_column_titles())) {
      // Above the first key, a title cannot be told from a player whose key is missing.
      if (!is_header(row) && !content.starts_with("sep="))
        doubt(msg("read as a title; if it is a player, add their public key"));
      heading_ = row;
    } else if (content != trim(heading_)) {
      refuse(msg("it has no public key; add one, or make the line a comment with #"));
    }
  }

  void read_keyless_row(const std::string& row) {
    const std::string_view content = trim(row);
    const bool is_first = roster_.empty() && without_key_.empty();
    const bool is_quoted_name = content.starts_with("\"#") && !content.starts_with("\"# ");
    if (content == trim(heading_) || (is_first && content.starts_with("sep="))) return;
    if (is_first && (has_name_title(row) || (is_header(row) && has_columns(row)))) {
      if (!is_comment(content) || begins_with_hash_cell(row)) heading_ = row;
    } else if (is_comment(content) && !is_quoted_name) {
      if (content.size() > 1 && content[0] == '#' && content[1] >= '0' && content[1] <= '9')
        doubt(msg("read as a comment; if it is a player, put the name in double quotes"));
    } else if (is_first && is_header(row) && !content.starts_with('"')) {
      doubt(msg("read as a title; if it is a member, put the name in double quotes"));
    } else if (std::string name = checked_name(keyless_name_in(content));
               seen_without_key_.insert(name).second) {
      without_key_.push_back(std::move(name));
    } else {
      doubt(msg("{name} is listed twice, and is taken as one member", in_quotes(name)));
    }
  }

  std::string keyless_name_in(std::string_view row) const {
    // No cell can equal it.
    constexpr std::string_view kNoKey = "\n";
    for (const char separator : kCellSeparators) {
      const auto cells = cells_of(row, separator);
      if (cells.size() < 2) continue;
      const auto titled = name_by_title(cells, kNoKey, separator);
      return titled ? *titled : name_among(cells, kNoKey, row);
    }
    return without_quotes(row.substr(0, row.starts_with('"') ? kNowhere : row.find(" # ")));
  }

  bool is_below_column_titles() const { return is_header(heading_) && has_columns(heading_); }

  [[noreturn]] void refuse(const Message& problem) const {
    throw Mistake(msg("{file}:{line}: {problem}", file_, line_, problem));
  }

  void doubt(const Message& problem) {
    warnings_.push_back(msg("{file}:{line}: {problem}", file_, line_, problem));
  }

  std::optional<std::string> name_by_title(const std::vector<std::string>& cells,
                                           std::string_view key, char separator) const {
    const std::vector<std::string> titles = cells_of(heading_, separator);
    if (titles.size() == 1) return std::nullopt;
    std::vector<std::size_t> ranks;
    for (std::size_t column = 0; column < std::min(titles.size(), cells.size()); ++column)
      ranks.push_back(cells[column] == key ? kNowhere : rank_of_title(titles[column]));
    const std::size_t best = std::ranges::min_element(ranks) - ranks.begin();
    if (ranks[best] == kNowhere) return std::nullopt;
    for (std::size_t other = best + 1; other < ranks.size(); ++other) {
      if (ranks[other] != ranks[best] || cells[other] == cells[best]) continue;
      refuse(msg(
          "the columns {one} and {other} could both be the name; call only one of them \"Name\"",
          in_quotes(titles[best]), in_quotes(titles[other])));
    }
    return cells[best];
  }

  std::string name_among(const std::vector<std::string>& cells, std::string_view key,
                         std::string_view row) const {
    std::vector<std::size_t> filled;
    for (std::size_t column = 0; column < cells.size(); ++column) {
      const std::string& cell = cells[column];
      if (!cell.empty() && cell != key && !cell.starts_with('#')) filled.push_back(column);
    }
    const auto is_row_number = [&](std::size_t column) {
      return cells[column].find_first_not_of("0123456789") == kNowhere;
    };
    // A cell with # is a comment, unless it is in quotes and nothing else can be the name.
    const auto hashed = std::ranges::find_if(cells, [](const std::string& cell) {
      return cell.starts_with('#') && !cell.starts_with("# ");
    });
    if (hashed != cells.end() && row.find("\"#") != kNowhere &&
        std::ranges::all_of(filled, is_row_number)) {
      return *hashed;
    }
    if (filled.size() > 1) std::erase_if(filled, is_row_number);
    if (filled.size() > 1)
      refuse(msg("several columns could be the name; add a header row that calls one \"name\""));
    return filled.empty() ? std::string() : cells[filled[0]];
  }

  std::string name_in(std::string_view row, std::string_view key) const {
    for (const char separator : kCellSeparators) {
      const auto cells = cells_around(key, row, separator);
      if (cells.empty()) continue;
      const auto titled = name_by_title(cells, key, separator);
      return titled ? *titled : name_among(cells, key, row);
    }
    const std::size_t at = row.rfind(key);
    const std::string_view before = trim(row.substr(0, at));
    const std::string_view after = trim(row.substr(at + key.size()));
    if (!before.empty() && !after.empty() && !after.starts_with('#') && after != "\"") {
      refuse(msg("there is text after the key; put # before a comment"));
    }
    std::string_view name = before.empty() && !after.starts_with('#') ? after : before;
    if (!name.empty() && kCellSeparators.find(name.back()) != kNowhere) {
      if (name.find(name.back()) + 1 < name.size() && name.find('"') != kNowhere)
        refuse(msg("a cell goes on after its closing quote; put the quotes around all of it"));
      name.remove_suffix(1);
    }
    return without_quotes(name);
  }

  std::string checked_name(const std::string& typed) {
    const bool is_guess = !is_ascii(typed) && !use_.assumed_encoding.empty();
    if (is_guess && !std::exchange(has_told_encoding_, true)) {
      doubt(
          msg("the name {name} was read as {encoding}; if that is wrong, give the file's encoding "
              "with --encoding, such as cp949 or utf-8",
              in_quotes(typed), use_.assumed_encoding));
    }
    try {
      return use_.to_be_signed ? make_name(typed) : read_name(typed);
    } catch (const Mistake& mistake) {
      if (is_guess || typed.find("\uFFFD") != kNowhere)
        refuse(msg("{problem}; correct it, or give the file's encoding with --encoding",
                   mistake.message));
      refuse(msg("{problem}; write the line as NAME PUBLIC-KEY", mistake.message));
    }
  }

  void add(std::string_view row, const std::vector<std::string_view>& keys) {
    const std::string_view spelled = *std::ranges::max_element(keys, {}, &std::string_view::size);
    if (std::ranges::count(keys, 56, &std::string_view::size) > 1) {
      refuse(msg("it has two keys; give each player a line of their own"));
    }
    PublicKey key;
    try {
      key = PublicKey::parse(spelled);
    } catch (const KeyError& error) {
      refuse(msg("the key cannot be used: {problem}", message_of(error)));
    }
    const std::string name = checked_name(name_in(row, spelled));
    const auto [entry, is_new_key] = roster_.emplace(key.bytes, name);
    const auto [first, is_new_name] = lines_.emplace(name, line_);
    if (entry->second != name) {
      refuse(msg("one key has two names: {name} here and {other} on line {line}; keep one",
                 in_quotes(name), in_quotes(entry->second), lines_[entry->second]));
    }
    if (is_new_key && !is_new_name) {
      refuse(
          msg("{name} has two keys, here and on line {line}; keep one, or tell the two players "
              "apart by name",
              in_quotes(name), first->second));
    }
  }

  std::string file_;
  RosterUse use_;
  std::size_t line_ = 0;
  std::string heading_;
  std::vector<Message> warnings_;
  bool has_told_encoding_ = false;
  Roster roster_;
  std::map<std::string, std::size_t> lines_;
  std::vector<std::string> without_key_;
  std::set<std::string> seen_without_key_;
};

}  // namespace

RosterFile parse_roster(std::string_view text, const std::string& file, RosterUse use) {
  RosterFile parsed = Parser(file, use).parse(text);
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
