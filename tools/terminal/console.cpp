#include "tools/terminal/console.hpp"

#include <fcntl.h>
#include <termios.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <utility>

#include "common/cat.hpp"
#include "common/descriptor.hpp"
#include "common/text.hpp"
#include "tools/kit/app/command_error.hpp"

namespace playproof {
namespace {

constexpr const char* kPassphraseVariable = "PLAYPROOF_PASSPHRASE";

void write_safely(std::FILE* stream, std::string_view text) {
  const auto plain = [](char byte) { return (byte >= ' ' && byte <= '~') || byte == '\n'; };
  const std::string safe = std::ranges::all_of(text, plain)
                               ? std::string(text)
                               : with_local_signs(join(split(text, '\n'), "\n", printable));
  std::fwrite(safe.data(), 1, safe.size(), stream);
}

Voice& chosen_voice() {
  static Voice chosen;
  return chosen;
}

termios mode_with_echo;

void restore_echo_and_die(int signal_number) {
  ::tcsetattr(STDIN_FILENO, TCSANOW, &mode_with_echo);
  std::signal(signal_number, SIG_DFL);
  std::raise(signal_number);
}

std::optional<std::string> read_line_unseen(std::string_view prompt) {
  ::tcgetattr(STDIN_FILENO, &mode_with_echo);
  const auto handler_before = std::signal(SIGINT, restore_echo_and_die);
  termios silent = mode_with_echo;
  silent.c_lflag = (silent.c_lflag & ~tcflag_t{ECHO}) | ECHONL;
  ::tcsetattr(STDIN_FILENO, TCSANOW, &silent);
  write_safely(stderr, prompt);
  auto line = read_line();
  ::tcsetattr(STDIN_FILENO, TCSANOW, &mode_with_echo);
  std::signal(SIGINT, handler_before);
  return line;
}

}  // namespace

const Voice& voice() {
  return chosen_voice();
}

void set_voice(Voice chosen) {
  chosen_voice() = std::move(chosen);
}

std::string say(const Message& message) {
  return voice().say(message);
}

void print(std::string_view text) {
  write_safely(stdout, text);
}

void print_line(const Message& line) {
  print(say(line) + '\n');
}

void print_raw(std::string_view text) {
  std::fwrite(text.data(), 1, text.size(), stdout);
}

void flush_output() {
  std::fflush(stdout);
}

void note(const Message& line) {
  flush_output();
  write_safely(stderr, say(line) + '\n');
}

void complain(const Message& line) {
  note(msg("{program}: {line}", line));
}

void warn(const Message& line) {
  note(msg("{program}: warning: {line}", line));
}

bool colour_wanted() {
  const char* refusal = std::getenv("NO_COLOR");
  return refusal == nullptr || *refusal == '\0';
}

bool output_is_terminal() {
  return ::isatty(STDOUT_FILENO) != 0;
}

bool is_interactive() {
  return ::isatty(STDIN_FILENO) != 0 && output_is_terminal();
}

bool is_utf8_locale() {
  for (const char* variable : {"LC_ALL", "LC_CTYPE", "LANG"}) {
    const char* value = std::getenv(variable);
    if (value == nullptr || *value == '\0') continue;
    const std::string name = lower_ascii(value);
    return name.find("utf-8") != std::string::npos || name.find("utf8") != std::string::npos;
  }
  return false;
}

std::string with_local_signs(std::string_view text) {
  if (is_utf8_locale()) return std::string(text);
  constexpr std::u32string_view kSigns = U"×−§♠♦♥♣─│┌┐└┘▒←→↑↓·…";
  constexpr std::string_view kPlain = "x-SSDHC-|++++#<>^v-~";
  std::string plain;
  while (!text.empty()) {
    const char32_t letter = take_code_point(text);
    const std::size_t sign = kSigns.find(letter);
    append_utf8(plain, sign == std::u32string_view::npos ? letter : kPlain[sign]);
  }
  return plain;
}

void read_keys_from_terminal() {
  if (!output_is_terminal()) return;
  if (const Descriptor terminal(::open("/dev/tty", O_RDWR | O_CLOEXEC)); terminal)
    ::dup2(terminal.get(), STDIN_FILENO);
}

std::optional<std::string> read_line() {
  constexpr std::size_t kLongest = 4096;
  flush_output();
  std::string line;
  for (int byte = std::getchar(); byte != '\n'; byte = std::getchar()) {
    if (byte == EOF && line.empty()) return std::nullopt;
    if (byte == EOF) break;
    if (line.size() < kLongest) line += static_cast<char>(byte);
  }
  if (line.ends_with('\r')) line.pop_back();
  return line;
}

bool passphrase_is_typed(Variable variable) {
  return (variable == Variable::kIgnored || std::getenv(kPassphraseVariable) == nullptr) &&
         ::isatty(STDIN_FILENO) != 0;
}

std::string read_passphrase(const Message& prompt, Variable variable) {
  const char* given = std::getenv(kPassphraseVariable);
  if (given != nullptr && variable == Variable::kCounts) return given;
  const auto line = passphrase_is_typed(variable) ? read_line_unseen(say(prompt)) : read_line();
  if (line) return std::string(without_bom(*line));
  throw CommandError(variable == Variable::kIgnored
                         ? msg("no new passphrase was given; type it, or pipe it in")
                         : msg("no passphrase was given; type it, pipe it in, or set {variable}",
                               kPassphraseVariable));
}

}  // namespace playproof
