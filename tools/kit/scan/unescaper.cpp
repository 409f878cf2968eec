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

}  // namespace

int Unescaper::next_byte() {
  for (int soft_breaks = 0;; ++soft_breaks) {
    const int byte = window_->at(offset_);
    if (byte == TextWindow::kEnd) return byte;
    ++offset_;
    if (byte != '=' && byte != '%') return byte;
    const int first = window_->at(offset_);
    const int second = window_->at(offset_ + 1);
    if (hex_value(first) >= 0 && hex_value(second) >= 0) {
      offset_ += 2;
      return hex_value(first) * 16 + hex_value(second);
    }
    if (byte == '%' || soft_breaks > 2 || (first != '\n' && first != '\r')) return byte;
    offset_ += first == '\r' && second == '\n' ? 2 : 1;
  }
}

char32_t Unescaper::next_utf8() {
  const int lead = next_byte();
  if (lead < 0x80) return static_cast<char32_t>(lead);
  const int following = lead >= 0xF0 ? 3 : lead >= 0xE0 ? 2 : lead >= 0xC0 ? 1 : 0;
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

char32_t Unescaper::next_unslashed() {
  const char32_t letter = next_utf8();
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
