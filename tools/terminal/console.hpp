// Standard input, output and error.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "common/message.hpp"

namespace playproof {

// The voice of all that this terminal shows. It is set once, before anything is shown.
const Voice& voice();
void set_voice(Voice chosen);

std::string say(const Message& message);
template <typename... Arguments>
std::string say(Pattern<sizeof...(Arguments)> pattern, const Arguments&... arguments) {
  return say(msg(pattern, arguments...));
}

// Whatever could steer a terminal, and any sign that it cannot show, is replaced in these.
void print(std::string_view text);
void print_line(const Message& line);
// To standard error: as it is, after the program's name, and as the program's warning.
void note(const Message& line);
void complain(const Message& line);
void warn(const Message& line);

// For JSON, and for text that is printable already but for escape sequences of our own.
void print_raw(std::string_view text);
void flush_output();

// False with NO_COLOR.
bool colour_wanted();
bool output_is_terminal();
bool is_interactive();  // Input and output are both a terminal.
bool is_utf8_locale();
// Our own signs, such as × − § and the suits, as ASCII where the locale is not UTF-8.
std::string with_local_signs(std::string_view text);

// For when standard input has been used up by a file. It does nothing unless a person is watching.
void read_keys_from_terminal();
// Nothing at the end of input.
std::optional<std::string> read_line();
// From PLAYPROOF_PASSPHRASE, else from the terminal without echo, else from standard input.
enum class Variable : std::uint8_t { kCounts, kIgnored };
std::string read_passphrase(const Message& prompt, Variable variable = Variable::kCounts);
bool passphrase_is_typed(Variable variable);

}  // namespace playproof
