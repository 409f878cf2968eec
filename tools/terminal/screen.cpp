#include "tools/terminal/screen.hpp"

#define NCURSES_NOMACROS
#include <curses.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <chrono>
#include <clocale>
#include <csignal>
#include <cstdlib>
#include <map>
#include <optional>
#include <utility>

#include "common/cat.hpp"
#include "common/text.hpp"
#include "tools/kit/view/columns.hpp"
#include "tools/terminal/console.hpp"

namespace playproof {
namespace {

constexpr std::array kStopSignals{SIGINT, SIGTERM, SIGHUP, SIGQUIT};
constexpr std::array kCrashSignals{SIGSEGV, SIGABRT, SIGBUS, SIGFPE};

volatile std::sig_atomic_t interrupted = 0;
bool shows_unicode = false;

void note_interrupt(int /*signal*/) {
  interrupted = 1;
}

void restore_and_crash(int signal_number) {
  endwin();  // NOLINT(bugprone-signal-handler): the process is lost either way.
  std::signal(signal_number, SIG_DFL);
  std::raise(signal_number);
}

attr_t attributes_of(Style style) {
  switch (style) {
    case Style::kBold:
      return A_BOLD;
    case Style::kDim:
      return A_DIM;
    case Style::kSelected:
      return A_REVERSE;
    case Style::kGood:
    case Style::kBad:
    case Style::kNotice:
      return A_BOLD |
             static_cast<attr_t>(COLOR_PAIRS > 0 ? COLOR_PAIR(static_cast<int>(style)) : 0);
    default:
      return A_NORMAL;
  }
}

using Rgb = std::array<int, 3>;

std::optional<Rgb> rgb_of(const std::string& colour) {
  static const std::map<std::string, std::string> kNamed{
      {"black", "#000"},  {"white", "#fff"},  {"gray", "#888"},    {"grey", "#888"},
      {"red", "#f00"},    {"green", "#080"},  {"lime", "#0f0"},    {"blue", "#00f"},
      {"yellow", "#ff0"}, {"gold", "#fd0"},   {"orange", "#fa0"},  {"brown", "#a22"},
      {"pink", "#fbc"},   {"purple", "#808"}, {"magenta", "#f0f"}, {"cyan", "#0ff"}};
  const auto named = kNamed.find(lower_ascii(colour));
  const std::string& hex = named != kNamed.end() ? named->second : colour;
  if (!hex.starts_with('#') || (hex.size() != 4 && hex.size() != 7)) return std::nullopt;
  const std::size_t digits = hex.size() / 3;
  Rgb rgb{};
  for (std::size_t part = 0; part < rgb.size(); ++part) {
    const char* first = &hex[1 + part * digits];
    std::from_chars(first, first + digits, rgb[part], 16);
    rgb[part] *= digits == 1 ? 17 : 1;
  }
  return rgb;
}

// In the cube of 216 colours, or else among the eight.
short pair_for(const Rgb& rgb) {
  constexpr int kFirstPair = 16;
  const auto [red, green, blue] = rgb;
  const auto level = [](int part) { return part < 48 ? 0 : std::max((part - 35) / 40, 1); };
  const int half = std::max({red, green, blue, 100}) * 2 / 3;
  const bool has_cube = COLORS >= 256 && COLOR_PAIRS >= 256;
  const int number = has_cube ? 36 * level(red) + 6 * level(green) + level(blue)
                              : (red > half ? COLOR_RED : 0) | (green > half ? COLOR_GREEN : 0) |
                                    (blue > half ? COLOR_BLUE : 0);
  const bool is_light = 3 * red + 6 * green + blue > 1300;
  const auto pair = static_cast<short>(kFirstPair + number);
  if (has_cube) {
    init_pair(pair, is_light ? 16 : 231, static_cast<short>(16 + number));
  } else {
    init_pair(pair, (number & COLOR_GREEN) != 0 ? COLOR_BLACK : COLOR_WHITE,
              static_cast<short>(number));
  }
  return pair;
}

std::optional<Key> key_of(int status, wint_t code) {
  if (status == OK) return code == '\r' ? keys::kEnter : code == '\b' ? keys::kBackspace : code;
  constexpr std::array<std::pair<int, Key>, 10> kSpecial{{
      {KEY_UP, keys::kUp},
      {KEY_DOWN, keys::kDown},
      {KEY_LEFT, keys::kLeft},
      {KEY_RIGHT, keys::kRight},
      {KEY_HOME, keys::kHome},
      {KEY_END, keys::kEnd},
      {KEY_PPAGE, keys::kPageUp},
      {KEY_NPAGE, keys::kPageDown},
      {KEY_ENTER, keys::kEnter},
      {KEY_BACKSPACE, keys::kBackspace},
  }};
  for (const auto& [special, key] : kSpecial) {
    if (static_cast<int>(code) == special) return key;
  }
  return std::nullopt;
}

// Nothing where the screen only needs drawing again.
std::optional<Key> read_key(std::chrono::steady_clock::time_point deadline) {
  while (interrupted == 0) {
    wint_t code = 0;
    if (const int status = get_wch(&code); status != ERR) return key_of(status, code);
    const auto left =
        std::chrono::ceil<std::chrono::milliseconds>(deadline - std::chrono::steady_clock::now())
            .count();
    if (left <= 0) return keys::kTimeout;
    // Waiting here and not in ncurses shows a closed terminal even where no SIGHUP comes.
    pollfd input{STDIN_FILENO, POLLIN, 0};
    if (::poll(&input, 1, static_cast<int>(std::min<std::int64_t>(left, 50))) > 0 &&
        (input.revents & (POLLHUP | POLLERR | POLLNVAL)) != 0)
      break;
  }
  interrupted = 1;
  return keys::kInterrupt;
}

}  // namespace

Key as_command(Key key) {
  constexpr std::u32string_view kHangulLayout =
      U"ㅁㅠㅊㅇㄷㄹㅎㅗㅑㅓㅏㅣㅡㅜㅐㅔㅂㄱㄴㅅㅕㅍㅈㅌㅛㅋ";
  const std::size_t letter = kHangulLayout.find(key);
  if (letter != std::u32string_view::npos) return static_cast<Key>('a' + letter);
  return key >= 'A' && key <= 'Z' ? key - 'A' + 'a' : key;
}

bool is_quit(Key command) {
  return command == 'q' || command == keys::kInterrupt;
}

Screen::Screen() {
  // The locale that the user names is often not installed, as in a container.
  shows_unicode = is_utf8_locale() && (std::setlocale(LC_CTYPE, "") != nullptr ||
                                       std::setlocale(LC_CTYPE, "C.UTF-8") != nullptr);
  for (const int signal_number : kStopSignals) std::signal(signal_number, note_interrupt);
  for (const int signal_number : kCrashSignals) std::signal(signal_number, restore_and_crash);
  flush_output();
  initscr();
  cbreak();
  noecho();
  keypad(stdscr, true);
  nodelay(stdscr, true);
  set_escdelay(50);
  curs_set(0);
  if (colour_wanted() && has_colors()) {
    start_color();
    use_default_colors();
    init_pair(static_cast<short>(Style::kGood), COLOR_GREEN, -1);
    init_pair(static_cast<short>(Style::kBad), COLOR_RED, -1);
    init_pair(static_cast<short>(Style::kNotice), COLOR_CYAN, -1);
  }
}

Screen::~Screen() {
  // A terminal with no second screen would go on showing the last hand.
  erase();
  refresh();
  endwin();
  for (const int signal_number : kStopSignals) std::signal(signal_number, SIG_DFL);
  for (const int signal_number : kCrashSignals) std::signal(signal_number, SIG_DFL);
}

std::size_t Screen::rows() const {
  return LINES;
}

std::size_t Screen::columns() const {
  return COLS;
}

std::size_t Screen::put(std::size_t row, std::size_t column, std::string_view text, Style style) {
  attrset(static_cast<int>(attributes_of(style)));
  return write(row, column, text);
}

bool Screen::shows_colour(const std::string& colour) const {
  return COLOR_PAIRS > 0 && rgb_of(colour);
}

void Screen::put_on(std::size_t row, std::size_t column, std::string_view text,
                    const std::string& colour) {
  attrset(A_NORMAL);
  if (const auto rgb = COLOR_PAIRS > 0 ? rgb_of(colour) : std::nullopt)
    color_set(pair_for(*rgb), nullptr);
  write(row, column, text);
}

std::size_t Screen::write(std::size_t row, std::size_t column, std::string_view text) const {
  const std::string safe = with_local_signs(printable(text));
  if (move(static_cast<int>(row), static_cast<int>(column)) == ERR) return column;
  for (std::string_view rest = safe; !rest.empty();) {
    const std::string_view before = rest;
    const char32_t letter = take_code_point(rest);
    const std::size_t width = width_of(before.substr(0, before.size() - rest.size()));
    if (column + width > columns()) break;
    const std::wstring shown = letter < 0x80 || shows_unicode
                                   ? std::wstring(1, static_cast<wchar_t>(letter))
                                   : std::wstring(width, L'?');
    addwstr(shown.c_str());
    column += width;
  }
  return column;
}

void Screen::put_title(std::string_view left, std::string_view right) {
  put(0, 0, cat(' ', fit(left, columns() - width_of(right) - 2), right, ' '), Style::kSelected);
}

void Screen::put_rule(std::size_t row, std::string_view label) {
  std::string line = label.empty() ? "" : cat("── ", label, ' ');
  for (std::size_t column = width_of(line); column < columns(); ++column) line += "─";
  put(row, 0, line, Style::kDim);
}

void Screen::put_status(std::string_view text, Style style) {
  put(rows() - 2, 1, fit(text, columns() - 1), style);
}

void Screen::put_keys(std::vector<Message> hints) {
  const std::string text = say(list_of(std::move(hints), "   "));
  put(rows() - 1, 0, cat(' ', fit(text, columns() - 1)), Style::kSelected);
}

Key Screen::ask(const std::function<void()>& draw, int timeout_ms) {
  using std::chrono::steady_clock;
  const auto deadline = timeout_ms < 0
                            ? steady_clock::time_point::max()
                            : steady_clock::now() + std::chrono::milliseconds(timeout_ms);
  for (;;) {
    erase();
    const bool fits = rows() >= kRows && columns() >= kColumns;
    if (fits) {
      draw();
    } else {
      put(0, 0, say("Too small: needs {columns}x{rows}.", kColumns, kRows));
      put(1, 0, say("Enlarge it, or Ctrl-C."));
    }
    refresh();
    // Keys pressed blind must not make moves.
    const auto key = read_key(deadline);
    if (key && (fits || key == keys::kInterrupt || key == keys::kTimeout)) return *key;
  }
}

}  // namespace playproof
