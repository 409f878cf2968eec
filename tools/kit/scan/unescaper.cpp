#include "tools/kit/scan/unescaper.hpp"

#include <charconv>

#include "common/encoding.hpp"
#include "common/text.hpp"

namespace playproof {
namespace {

int hex_value(std::int64_t digit) {
  if (digit >= '0' && digit <= '9') return static_cast<int>(digit - '0');
  const std::int64_t lower = digit | 0x20;
  return lower >= 'a' && lower <= 'f' ? static_cast<int>(lower - 'a' + 10) : -1;
}

char32_t named_entity(std::string_view name) {
  if (name == "amp") return '&';
  if (name == "quot" || name == "apos") return name == "quot" ? '"' : '\'';
  if (name == "lt") return '<';
  if (name == "gt") return '>';
  if (name.ends_with("dash") || name == "minus" || name == "hyphen" || name == "horbar") return '-';
  if (name.ends_with("sp") || name == "newline" || name == "tab") return ' ';
  const bool invisible = name == "shy" || name.starts_with("zw") || name == "zerowidthspace" ||
                         name == "nobreak" || name == "lrm" || name == "rlm";
  return invisible ? 0 : '&';  // None of the others is a letter or a digit of a code.
}

char32_t plain_form(char32_t letter) {
  if (letter > ' ' && letter < 0x7F) return letter;
  if (letter == Unescaper::kEnd) return letter;
  if (letter >= 0xFF01 && letter <= 0xFF5E) return letter - 0xFF01 + '!';
  constexpr std::u32string_view kDashes = U"‐‑‒–—―−⁃─━ㅡー﹘﹣ｰ";
  if (kDashes.find(letter) != std::u32string_view::npos) return '-';
  constexpr std::u32string_view kSpaces = U" \t\r\n\u00A0\u202F\u205F\u3000\u2028\u2029";
  if (kSpaces.find(letter) != std::u32string_view::npos || (letter >= 0x2000 && letter <= 0x200A)) {
    return ' ';
  }
  if (letter == 0x202E) return '!';  // It shows digits backwards, so it cannot count as nothing.
  const bool joins_or_selects = letter == 0x200C || letter == 0x200D || letter == 0x34F ||
                                (letter >= 0xFE00 && letter <= 0xFE0F);
  return joins_or_selects || !is_printable(letter) ? 0 : letter;
}

char32_t letter_in(const char* encoding, const std::string& bytes) {
  // The space keeps the bytes from passing for a BOM.
  const std::string text = to_utf8(' ' + bytes, encoding);
  std::string_view rest = std::string_view(text).substr(1);
  return rest.empty() ? 0xFFFD : take_code_point(rest);
}

// CP949's rows of symbols, which hold its full-width letters, dashes and spaces.
constexpr int kFirstWideByte = 0xA1;
constexpr int kWideRows = 6;
constexpr int kWideRowSize = 94;

char32_t wide_letter(int row, int column) {
  static const std::u32string letters = [] {
    std::u32string all;
    for (int index = 0; index < kWideRows * kWideRowSize; ++index) {
      all += letter_in("CP949", {static_cast<char>(kFirstWideByte + index / kWideRowSize),
                                 static_cast<char>(kFirstWideByte + index % kWideRowSize)});
    }
    return all;
  }();
  return letters[row * kWideRowSize + column];
}

char32_t western_letter(int byte) {
  static const std::u32string letters = [] {
    std::u32string all;
    for (int each = 0x80; each < 0xC0; ++each)
      all += letter_in("Windows-1252", {static_cast<char>(each)});
    return all;
  }();
  return letters[byte - 0x80];
}

}  // namespace

int Unescaper::next_byte() {
  for (int soft_breaks = 0;; ++soft_breaks) {
    const int byte = window_->at(offset_);
    if (byte == TextWindow::kEnd) return byte;
    ++offset_;
    const bool rtf_byte = byte == '\\' && window_->is_rtf() && window_->at(offset_) == '\'';
    if (byte != '=' && byte != '%' && !rtf_byte) return byte;
    if (rtf_byte) ++offset_;
    const int first = window_->at(offset_);
    const int second = window_->at(offset_ + 1);
    if (hex_value(first) >= 0 && hex_value(second) >= 0) {
      offset_ += 2;
      return hex_value(first) * 16 + hex_value(second);
    }
    if (byte != '=' || soft_breaks > 2 || (first != '\n' && first != '\r')) return byte;
    offset_ += first == '\r' && second == '\n' ? 2 : 1;
  }
}

// Whatever a code can hold in CP949 or Windows-1252 begins with a byte that cannot begin UTF-8, and
// the two do not clash. So a code reads the same whichever of the three its file is in.
char32_t Unescaper::rest_of_legacy(int lead) {
  const std::size_t before = offset_;
  const int row = lead - kFirstWideByte;
  const int column = next_byte() - kFirstWideByte;
  if (row >= 0 && row < kWideRows && column >= 0 && column < kWideRowSize)
    return wide_letter(row, column);
  offset_ = before;
  return western_letter(lead);
}

char32_t Unescaper::next_utf8() {
  const int lead = next_byte();
  if (lead < 0x80) return static_cast<char32_t>(lead);
  if (lead < 0xC0) return rest_of_legacy(lead);
  const int following = lead >= 0xF0 ? 3 : lead >= 0xE0 ? 2 : 1;
  auto letter = static_cast<char32_t>(lead & (0x3F >> following));
  for (int i = 0; i < following; ++i) {
    const std::size_t before = offset_;
    const int byte = next_byte();
    if ((byte & 0xC0) != 0x80) {
      offset_ = before;
      return 0xFFFD;
    }
    letter = letter << 6 | (byte & 0x3F);
  }
  return letter < 0x80 || letter > 0x10FFFF ? 0xFFFD : letter;
}

std::optional<char32_t> Unescaper::four_hex_digits() {
  char32_t value = 0;
  for (int count = 0; count < 4; ++count) {
    const int digit = hex_value(next_utf8());
    if (digit < 0) return std::nullopt;
    value = value * 16 + digit;
  }
  return value;
}

char32_t Unescaper::rest_of_rtf_control() {
  const std::string_view ahead = window_->from(offset_, 48);
  const std::string_view word =
      ahead.substr(0, ahead.find_first_not_of("abcdefghijklmnopqrstuvwxyz"));
  if (word.empty()) {
    const char32_t symbol = next_utf8();
    // A group that begins so, such as a bookmark, does not show.
    if (const std::size_t end = ahead.find('}'); symbol == '*' && end != std::string_view::npos) {
      offset_ += end;
      return 0;
    }
    if (symbol == '_' || symbol == '~') return symbol == '_' ? '-' : ' ';
    return symbol == '-' ? 0 : symbol;
  }
  int number = 0;
  const char* end =
      std::from_chars(word.data() + word.size(), ahead.data() + ahead.size(), number).ptr;
  offset_ += end - ahead.data();
  if (window_->at(offset_) == ' ') ++offset_;
  if (word == "u") {
    // What follows stands in for the character in older readers.
    const auto letter = static_cast<char32_t>(number & 0xFFFF);
    const int after = window_->at(offset_);
    if (after == '?' || window_->from(offset_, 2) == "\\'" ||
        (after == '-' && plain_form(letter) == '-'))
      next_utf8();
    return letter;
  }
  if (word == "endash" || word == "emdash") return '-';
  return word == "par" || word == "line" || word == "tab" || word == "cell" ? ' ' : 0;
}

char32_t Unescaper::next_unslashed() {
  const char32_t letter = next_utf8();
  if (window_->is_rtf()) {
    if (letter == '{' || letter == '}') return 0;
    return letter == '\\' ? rest_of_rtf_control() : letter;
  }
  if (letter != '\\') return letter;
  const std::size_t after_slash = offset_;
  const char32_t escaped = next_utf8();
  if (escaped == 'n' || escaped == 'r' || escaped == 't') return ' ';
  if (escaped == '/') return '/';
  if (const auto unit = escaped == 'u' ? four_hex_digits() : std::nullopt) {
    const std::size_t after_unit = offset_;
    const bool has_pair = (*unit & 0xFC00) == 0xD800 && next_utf8() == '\\' && next_utf8() == 'u';
    const char32_t low = has_pair ? four_hex_digits().value_or(0) : 0;
    if ((low & 0xFC00) == 0xDC00) return from_surrogates(*unit, low);
    offset_ = after_unit;
    return *unit;
  }
  offset_ = after_slash;
  return 0;  // As in Markdown's "\-": only the next character counts.
}

std::optional<char32_t> Unescaper::rest_of_entity() {
  const std::size_t start = offset_;
  std::string name;
  for (char32_t letter = next_unslashed(); letter != ';'; letter = next_unslashed()) {
    if (letter <= ' ' || letter > 'z' || letter == '&' || letter == '-' || name.size() > 24) {
      offset_ = start;
      return std::nullopt;
    }
    name += static_cast<char>(letter);
  }
  name = lower_ascii(name);
  if (!name.starts_with('#')) return named_entity(name);
  const bool hex = name.starts_with("#x");
  std::uint32_t value = 0;
  std::from_chars(name.data() + (hex ? 2 : 1), name.data() + name.size(), value, hex ? 16 : 10);
  if (value == 150 || value == 151) return '-';  // Windows-1252's dashes, as browsers read them.
  return value <= 0x10FFFF ? value : 0;
}

char32_t Unescaper::next_exact() {
  char32_t letter = next_unslashed();
  // Forums escape text that was escaped already, as in "&amp;#8203;".
  for (int depth = 0; letter == '&' && depth < 3; ++depth) {
    const auto meant = rest_of_entity();
    if (!meant) break;
    letter = *meant;
  }
  return letter;
}

char32_t Unescaper::next() {
  const int byte = window_->at(offset_);
  const bool ordinary = (byte >= '0' && byte <= '9') || (byte >= 'A' && byte <= 'Z') || byte == '-';
  if (!ordinary) return plain_form(next_exact());
  ++offset_;
  return static_cast<char32_t>(byte);
}

}  // namespace playproof
