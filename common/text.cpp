#include "common/text.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <stdexcept>

#include "common/cat.hpp"

namespace playproof {
namespace {

constexpr char32_t kReplacement = 0xFFFD;

std::string shift_letters(std::string_view text, char from, char to) {
  std::string shifted(text);
  for (char& letter : shifted) {
    if (letter >= from && letter < from + 26) letter = static_cast<char>(letter - from + to);
  }
  return shifted;
}

}  // namespace

char32_t take_code_point(std::string_view& text) {
  utf8proc_int32_t code_point = 0;
  const utf8proc_ssize_t size = utf8proc_iterate(
      reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &code_point);
  text.remove_prefix(size > 0 ? size : 1);
  return size > 0 ? static_cast<char32_t>(code_point) : kReplacement;
}

void append_utf8(std::string& text, char32_t code_point) {
  std::array<utf8proc_uint8_t, 4> bytes{};
  const auto size = utf8proc_encode_char(static_cast<utf8proc_int32_t>(code_point), bytes.data());
  text.append(bytes.begin(), bytes.begin() + size);
}

bool is_printable(char32_t code_point) {
  if (code_point < 0x7F) return code_point >= ' ';
  // The joiners U+200C and U+200D stay, since emoji and several scripts need them.
  constexpr std::array<std::pair<char32_t, char32_t>, 17> kUnprintable{{
      {0x7F, 0x9F},
      {0xAD, 0xAD},
      {0x61C, 0x61C},
      {0x115F, 0x1160},
      {0x11A7, 0x11A7},
      {0x180E, 0x180E},
      {0x200B, 0x200B},
      {0x200E, 0x200F},
      {0x2028, 0x202E},
      {0x2060, 0x206F},
      {0x3164, 0x3164},
      {0xD800, 0xDFFF},
      {0xFDD0, 0xFDEF},
      {0xFEFF, 0xFEFF},
      {0xFFA0, 0xFFA0},
      {0xFFF0, 0xFFFF},
      {0xE0000, 0xE007F},
  }};
  return std::ranges::none_of(kUnprintable, [&](const auto& range) {
    return code_point >= range.first && code_point <= range.second;
  });
}

std::string printable(std::string_view text) {
  std::string safe;
  while (!text.empty()) {
    const char32_t code_point = take_code_point(text);
    append_utf8(safe, is_printable(code_point) ? code_point : kReplacement);
  }
  return safe;
}

std::string in_quotes(std::string_view text) {
  std::string_view rest = text;
  for (int shown = 0; shown < 40 && !rest.empty(); ++shown) take_code_point(rest);
  text.remove_suffix(rest.size());
  return cat('"', printable(text), rest.empty() ? "\"" : "...\"");
}

bool is_ascii(std::string_view text) {
  // Eight bytes at a time, since every byte of a log comes through here.
  std::uint64_t all_bits = 0;
  for (std::uint64_t word = 0; text.size() >= sizeof word; text.remove_prefix(sizeof word)) {
    std::memcpy(&word, text.data(), sizeof word);
    all_bits |= word;
  }
  for (const char byte : text) all_bits |= static_cast<unsigned char>(byte);
  return (all_bits & 0x8080808080808080) == 0;
}

std::string nfc(std::string_view text) {
  // utf8proc 2.8 wrongly drops U+11A7 after a syllable, so no name may hold it.
  if (is_ascii(text) || text.find("\u11A7") != std::string_view::npos) return std::string(text);
  utf8proc_uint8_t* composed = nullptr;
  const utf8proc_ssize_t size =
      utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text),
                   &composed, static_cast<utf8proc_option_t>(UTF8PROC_STABLE | UTF8PROC_COMPOSE));
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(composed, std::free);
  return size < 0 ? std::string(text) : std::string(composed, composed + size);
}

std::string_view trim(std::string_view text) {
  const auto is_space = [](char letter) {
    return letter == ' ' || letter == '\t' || letter == '\r' || letter == '\n';
  };
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

std::string_view without_bom(std::string_view text) {
  return text.starts_with("\xEF\xBB\xBF") ? text.substr(3) : text;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (;;) {
    const std::size_t end = text.find(separator);
    parts.push_back(text.substr(0, end));
    if (end == std::string_view::npos) return parts;
    text.remove_prefix(end + 1);
  }
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
  std::string replaced;
  for (std::size_t at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
    replaced.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return replaced.append(text);
}

std::string upper_ascii(std::string_view text) {
  return shift_letters(text, 'a', 'A');
}

std::string lower_ascii(std::string_view text) {
  return shift_letters(text, 'A', 'a');
}

std::string format_time(std::int64_t seconds) {
  using std::chrono::days;
  const std::chrono::year_month_day date{std::chrono::sys_days{days{seconds / 86400}}};
  const auto two = [](std::int64_t number) { return cat(number / 10, number % 10); };
  return cat(static_cast<int>(date.year()), '-', two(static_cast<unsigned>(date.month())), '-',
             two(static_cast<unsigned>(date.day())), 'T', two(seconds / 3600 % 24), ':',
             two(seconds / 60 % 60), ':', two(seconds % 60), 'Z');
}

std::optional<std::int64_t> parse_time(std::string_view text) {
  constexpr std::string_view kShape = "0000-00-00T00:00:00Z";
  const auto fits = [](char letter, char shape) {
    return shape == '0' ? letter >= '0' && letter <= '9' : letter == shape;
  };
  if (!std::ranges::equal(text, kShape, fits)) return std::nullopt;
  const auto two = [&](std::size_t at) { return (text[at] - '0') * 10 + text[at + 1] - '0'; };
  const auto date = std::chrono::year{two(0) * 100 + two(2)} / two(5) / two(8);
  if (!date.ok() || date.year() < std::chrono::year{1970} || two(11) > 23 || two(14) > 59 ||
      two(17) > 59) {
    return std::nullopt;
  }
  const std::int64_t day = std::chrono::sys_days{date}.time_since_epoch().count();
  return day * 86400 + two(11) * 3600 + two(14) * 60 + two(17);
}

}  // namespace playproof
