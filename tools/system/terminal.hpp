// Standard input, output and error.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace playproof {

// Whatever could steer a terminal, and any sign that it cannot show, is replaced here.
void print(std::string_view text);
void note(std::string_view line);  // To standard error.
void warn(std::string_view line);
// For JSON and for escape sequences of our own.
void print_raw(std::string_view text);
void flush_output();

enum class Colour : char { kRed = '1', kGreen = '2', kYellow = '3' };
// In bold colour on a terminal, unless NO_COLOR is set.
void print_coloured(std::string_view text, Colour colour);
bool colour_wanted();

bool is_interactive();  // Input and output are both a terminal.
bool is_utf8_locale();
// Our own signs, such as × − § and the suits, as ASCII where the locale is not UTF-8.
std::string with_local_signs(std::string_view text);

// In terminal columns, where Hangul takes two.
std::size_t width_of(std::string_view text);
// Cut or padded to exactly `width` columns.
std::string fit(std::string_view text, std::size_t width);
std::string align_right(std::string_view text, std::size_t width);

// Nothing at the end of input.
std::optional<std::string> read_line();
// From PLAYPROOF_PASSPHRASE, else from the terminal without echo, else from standard input.
std::string read_passphrase(std::string_view prompt);
bool passphrase_is_typed();

}  // namespace playproof
