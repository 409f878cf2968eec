// The whole terminal, for as long as this object lives. The only code that knows ncurses.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "common/message.hpp"

namespace playproof {

// A code point, or one of these.
using Key = char32_t;
namespace keys {
constexpr Key kTab = '\t';
constexpr Key kEnter = '\n';
constexpr Key kEscape = 27;
constexpr Key kBackspace = 127;
enum : Key {
  kUp = 0x110000,
  kDown,
  kLeft,
  kRight,
  kHome,
  kEnd,
  kPageUp,
  kPageDown,
  kTimeout,
  kInterrupt,  // Ctrl-C, or the terminal has gone. Every later read gives it too.
};
}  // namespace keys

// The key as a command: in lower case, and as the Latin letter if the keyboard is in Hangul.
Key as_command(Key key);
bool is_quit(Key command);

// Nothing may be told by style alone, since it can be missing.
enum class Style : std::uint8_t { kPlain, kBold, kDim, kSelected, kGood, kBad, kNotice };

class Screen {
 public:
  static constexpr std::size_t kRows = 24;
  static constexpr std::size_t kColumns = 80;

  // False without a terminal that can place its cursor.
  static bool is_possible();

  Screen();
  Screen(const Screen&) = delete;
  Screen& operator=(const Screen&) = delete;
  ~Screen();

  std::size_t rows() const;
  std::size_t columns() const;

  // Returns the column after the text, which is clipped to the screen and made printable.
  std::size_t put(std::size_t row, std::size_t column, std::string_view text,
                  Style style = Style::kPlain);
  // On a Cell's colour, or the nearest that the terminal has.
  void put_on(std::size_t row, std::size_t column, std::string_view text,
              const std::string& colour);
  bool shows_colour(const std::string& colour) const;
  void put_title(std::string_view left, std::string_view right = {});
  void put_rule(std::size_t row, std::string_view label = {});
  // These two take the last two rows.
  void put_status(std::string_view text, Style style = Style::kNotice);
  // Each message names a key and what it does. Those that say nothing are left out.
  void put_keys(std::vector<Message> hints);

  // Draws and waits for a key, drawing again whenever the size changes.
  Key ask(const std::function<void()>& draw, int timeout_ms = -1);

 private:
  std::size_t write(std::size_t row, std::size_t column, std::string_view text) const;
};

}  // namespace playproof
