#include "tools/kit/scan/roster.hpp"

#include <algorithm>
#include <array>

#include "common/cat.hpp"
#include "common/text.hpp"
#include "libverify/record/names.hpp"
#include "tools/kit/view/lookalikes.hpp"

namespace playproof {
namespace {

constexpr std::string_view kSeparators = ",;\t";
constexpr std::string_view kBase64 =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/=";
constexpr auto kNowhere = std::string_view::npos;
// In column titles; the likeliest first.
constexpr std::array kNameWords{"name",   "이름", "닉네임", "성명",
                                "player", "nick", "참가자", "선수"};
constexpr std::array kKeyWords{"key", "키"};

bool mentions(std::string_view title, std::string_view word) {
  return nfc(lower_ascii(title)).find(word) != kNowhere;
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

std::vector<std::string> cells_of(std::string_view line, char separator) {
  std::vector<std::string> cells(1);
  bool in_quoted_cell = false;
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (in_quoted_cell && line.substr(i, 2) == "\"\"") {
      cells.back() += line[++i];
    } else if (line[i] == '"' && (in_quoted_cell || trim(cells.back()).empty())) {
      in_quoted_cell = !in_quoted_cell;
    } else if (line[i] == separator && !in_quoted_cell) {
      cells.emplace_back();
    } else {
      cells.back() += line[i];
    }
  }
  for (std::string& cell : cells) cell = std::string(trim(cell));
  return cells;
}

bool has_columns(std::string_view row) {
  return std::ranges::any_of(kSeparators, [&](char separator) {
    const auto cells = cells_of(row, separator);
    return std::ranges::count(cells, false, &std::string::empty) > 1;
  });
}

// Spreadsheets and web pages leave these spaces and marks around a name or a key.
std::string with_plain_spaces(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    const char32_t letter = take_code_point(text);
    if (letter == 0xA0 || letter == 0x3000 || letter == 0x202F) {
      plain += ' ';
    } else if (letter != 0x200B && letter != 0xFEFF && letter != 0x200E && letter != 0x1A) {
      append_utf8(plain, letter);
    }
  }
  return plain;
}

// The lines, where a line break inside a quoted cell does not end one.
std::vector<std::pair<std::size_t, std::string>> rows_of(std::string_view text) {
  std::vector<std::pair<std::size_t, std::string>> rows;
  const auto lines = split(text, text.find('\n') == kNowhere ? '\r' : '\n');
  const auto odd_quotes = [](std::string_view line) {
    return std::ranges::count(line, '"') % 2 == 1;
  };
  for (std::size_t index = 0; index < lines.size(); ++index) {
    rows.emplace_back(index + 1, with_plain_spaces(lines[index]));
    if (!odd_quotes(lines[index]) || index + 1 == lines.size() || !odd_quotes(lines[index + 1]))
      continue;
    if (!keys_in(lines[index]).empty() && !keys_in(lines[index + 1]).empty()) continue;
    std::string& row = rows.back().second;
    if (row.ends_with('\r')) row.pop_back();
    row += cat(' ', with_plain_spaces(lines[++index]));
  }
  return rows;
}

class Parser {
 public:
  explicit Parser(std::string file) : file_(std::move(file)) {}

  Roster parse(std::string_view text) {
    for (const auto& [number, row] : rows_of(text)) {
      line_ = number;
      const std::string_view content = trim(row);
      if (content.find_first_not_of(",;\t \"") == kNowhere || content.starts_with('#') ||
          content.starts_with("\"#") || content.starts_with("//")) {
        continue;
      }
      const auto keys = keys_in(content);
      if (!keys.empty()) {
        add(row, keys);
      } else if (roster_.empty() && (is_header(row) || !is_below_column_titles())) {
        if (!is_header(row) && !content.starts_with("sep=")) title_lines_.push_back(line_);
        heading_ = row;
      } else if (content != trim(heading_)) {
        refuse(msg("it has no public key; add one, or make the line a comment with #"));
      }
    }
    if (roster_.empty()) {
      throw Mistake(msg("{file} lists no player; write one a line, as NAME PUBLIC-KEY", file_));
    }
    return std::move(roster_);
  }

  // Above the first key, a title cannot be told from a player whose key is missing.
  const std::vector<std::size_t>& title_lines() const { return title_lines_; }

 private:
  bool is_below_column_titles() const { return is_header(heading_) && has_columns(heading_); }

  [[noreturn]] void refuse(const Message& problem) const {
    throw Mistake(msg("{file}:{line}: {problem}", file_, line_, problem));
  }

  std::string name_among(const std::vector<std::string>& cells, std::string_view key,
                         char separator) const {
    std::vector<std::size_t> filled;
    for (std::size_t column = 0; column < cells.size(); ++column) {
      const std::string& cell = cells[column];
      if (!cell.empty() && cell != key && !cell.starts_with('#')) filled.push_back(column);
    }
    const std::vector<std::string> titles = cells_of(heading_, separator);
    for (const std::string_view word : kNameWords) {
      for (std::size_t column = 0;
           titles.size() > 1 && column < std::min(titles.size(), cells.size()); ++column) {
        if (cells[column] != key && mentions(titles[column], word)) return cells[column];
      }
    }
    const auto is_row_number = [&](std::size_t column) {
      return cells[column].find_first_not_of("0123456789") == kNowhere;
    };
    if (filled.size() > 1) std::erase_if(filled, is_row_number);
    if (filled.size() > 1)
      refuse(msg("several columns could be the name; add a header row that calls one \"name\""));
    return filled.empty() ? std::string() : cells[filled[0]];
  }

  std::string name_in(std::string_view row, std::string_view key) const {
    for (const char separator : kSeparators) {
      const auto cells = cells_of(row, separator);
      if (cells.size() > 1 && std::ranges::find(cells, key) != cells.end()) {
        return name_among(cells, key, separator);
      }
    }
    const std::size_t at = row.rfind(key);
    const std::string_view before = trim(row.substr(0, at));
    const std::string_view after = trim(row.substr(at + key.size()));
    if (!before.empty() && !after.empty() && !after.starts_with('#') && after != "\"") {
      refuse(msg("there is text after the key; put # before a comment"));
    }
    std::string_view name = before.empty() && !after.starts_with('#') ? after : before;
    if (!name.empty() && kSeparators.find(name.back()) != kNowhere) name.remove_suffix(1);
    return cells_of(name, '\n')[0];
  }

  void add(std::string_view row, const std::vector<std::string_view>& keys) {
    const std::string_view spelled = *std::ranges::max_element(keys, {}, &std::string_view::size);
    if (std::ranges::count(keys, 56, &std::string_view::size) > 1) {
      refuse(msg("it has two keys; give each player a line of their own"));
    }
    PublicKey key;
    std::string name;
    try {
      key = PublicKey::parse(spelled);
      name = make_name(name_in(row, spelled));
    } catch (const KeyError& error) {
      refuse(msg("the key cannot be used: {problem}", message_of(error)));
    } catch (const std::invalid_argument& error) {
      refuse(msg("{problem}; write the line as NAME PUBLIC-KEY", message_of(error)));
    }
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
  std::size_t line_ = 0;
  std::string heading_;
  std::vector<std::size_t> title_lines_;
  Roster roster_;
  std::map<std::string, std::size_t> lines_;
};

}  // namespace

RosterFile parse_roster(std::string_view text, const std::string& file) {
  Parser parser(file);
  RosterFile parsed{parser.parse(text)};
  for (const std::size_t line : parser.title_lines()) {
    parsed.warnings.push_back(
        msg("{file}:{line}: read as a title; if it is a player, add their public key", file, line));
  }
  std::vector<std::string> names;
  names.reserve(parsed.roster.size());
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
