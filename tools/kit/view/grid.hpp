// A Table's grid as JSON and as text, and the keys that play on one.
#pragma once

#include "libverify/json/json.hpp"

namespace playproof {

using Grid = std::vector<std::vector<Cell>>;

std::string grid_json(const Grid& grid);
// Throws BadData. A colour that is neither a word nor in hex is left out.
Grid read_grid(const Json& json);
// A stranger's text, without what could steer a terminal. Throws BadData past that many characters.
std::string shown_text(const Json& json, std::size_t most);
std::string without_unprintable(std::string_view text);

// Of the widest cell.
std::size_t cell_width(const Grid& grid);
// Nothing may be told by colour alone, so a cell without text is # if it has one, and else a dot.
std::string cell_text(const Cell& cell, std::size_t width);
std::vector<std::string> grid_lines(const Grid& grid);

// A letter in lower case, a digit, "space", "up", "down", "left" or "right".
bool is_key_name(std::string_view name);

}  // namespace playproof
