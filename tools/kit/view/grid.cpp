#include "tools/kit/view/grid.hpp"

#include <algorithm>
#include <utility>

#include "common/text.hpp"
#include "libverify/json/json_writer.hpp"
#include "tools/kit/view/columns.hpp"

namespace playproof {
namespace {

constexpr std::size_t kLongestSide = 64;
constexpr std::size_t kLongestCell = 32;

std::string colour_of(std::string_view given) {
  const std::string colour = lower_ascii(given);
  const bool is_hex = colour.starts_with('#') && (colour.size() == 4 || colour.size() == 7) &&
                      colour.find_first_not_of("0123456789abcdef", 1) == std::string::npos;
  const bool is_name = colour.size() <= 20 &&
                       colour.find_first_not_of("abcdefghijklmnopqrstuvwxyz") == std::string::npos;
  return is_hex || is_name ? std::string(given) : "";
}

Cell read_cell(const Json& json) {
  if (json.is_text()) return {shown_text(json, kLongestCell), {}};
  const Fields fields = json.fields_among_others({"text", "colour"});
  return {shown_text(fields["text"], kLongestCell), colour_of(fields["colour"].text())};
}

std::vector<Json> side_of(const Json& json) {
  std::vector<Json> items = json.items();
  if (items.size() > kLongestSide) json.refuse("{place} is out of range");
  return items;
}

}  // namespace

std::string grid_json(const Grid& grid) {
  return json_list(grid, [](const std::vector<Cell>& row) {
    return json_list(row, [](const Cell& cell) {
      return cell.colour.empty()
                 ? json_text(cell.text)
                 : JsonObject().text("text", cell.text).text("colour", cell.colour).close();
    });
  });
}

Grid read_grid(const Json& json) {
  Grid grid;
  for (const Json& row : side_of(json)) {
    grid.emplace_back();
    for (const Json& cell : side_of(row)) grid.back().push_back(read_cell(cell));
  }
  return grid;
}

// Left out and not marked, since many an emoji ends in an invisible selector.
std::string without_unprintable(std::string_view text) {
  return text.empty() ? "" : replace_all(printable(text), "\uFFFD", "");
}

std::string shown_text(const Json& json, std::size_t most) {
  const auto begins_one = [](char byte) { return (byte & 0xC0) != 0x80; };
  if (std::cmp_greater(std::ranges::count_if(json.text(), begins_one), most))
    json.refuse("{place} may have at most {most} characters", most);
  return without_unprintable(json.text());
}

std::size_t cell_width(const Grid& grid) {
  std::size_t width = 1;
  for (const auto& row : grid) {
    for (const Cell& cell : row) width = std::max(width, width_of(cell.text));
  }
  return width;
}

std::string cell_text(const Cell& cell, std::size_t width) {
  return align_right(!cell.text.empty() ? cell.text : cell.colour.empty() ? "." : "#", width);
}

std::vector<std::string> grid_lines(const Grid& grid) {
  const std::size_t width = cell_width(grid);
  std::vector<std::string> lines;
  for (const auto& row : grid)
    lines.push_back(join(row, " ", [&](const Cell& cell) { return cell_text(cell, width); }));
  return lines;
}

bool is_key_name(std::string_view name) {
  if (name.size() == 1)
    return (name[0] >= 'a' && name[0] <= 'z') || (name[0] >= '0' && name[0] <= '9');
  return name == "space" || name == "up" || name == "down" || name == "left" || name == "right";
}

}  // namespace playproof
