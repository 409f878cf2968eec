// Apart from screen.cpp, because the macros of <term.h> take hundreds of ordinary names.
#include <unistd.h>

#include "tools/terminal/console.hpp"
#include "tools/terminal/screen.hpp"

#define NCURSES_NOMACROS
#include <curses.h>
#include <term.h>

namespace playproof {

bool Screen::is_possible() {
  int error = 0;
  if (!is_interactive() || setupterm(nullptr, STDOUT_FILENO, &error) != OK) return false;
  const bool can_place_cursor = tigetstr("cup") != nullptr;
  del_curterm(set_curterm(nullptr));
  return can_place_cursor;
}

}  // namespace playproof
