// UTF-8, times, and the small helpers for text.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace playproof {

// Takes one code point off the front of non-empty text. A bad byte goes alone, as U+FFFD.
char32_t take_code_point(std::string_view& text);
void append_utf8(std::string& text, char32_t code_point);

// False for controls, direction marks and invisible characters. The list is fixed, so that a
// newer Unicode cannot change a verdict.
bool is_printable(char32_t code_point);
// The text with every other code point, and every bad byte, as U+FFFD.
std::string printable(std::string_view text);
// Someone else's text for a message: printable, shortened and in quotes.
std::string in_quotes(std::string_view text);

bool is_ascii(std::string_view text);
// Text that is not UTF-8 is returned as it is.
std::string nfc(std::string_view text);
std::string_view trim(std::string_view text);
std::string_view without_bom(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);
std::string upper_ascii(std::string_view text);
std::string lower_ascii(std::string_view text);

constexpr std::int64_t kLastTime = 253402300799;  // The end of the year 9999.
// "2026-12-25T09:30:00Z", and nothing else.
std::string format_time(std::int64_t seconds);
std::optional<std::int64_t> parse_time(std::string_view text);

}  // namespace playproof
