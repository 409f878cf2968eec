#include "tools/kit/scan/json_outline.hpp"

#include <utility>

#include "common/cat.hpp"
#include "common/text.hpp"
#include "libverify/code/code.hpp"

namespace playproof {
namespace {

// The place of the quote that closes the string that opens at `open`, or the end of the text.
std::size_t closing_quote(std::string_view text, std::size_t open) {
  std::size_t at = open + 1;
  while (at < text.size() && text[at] != '"') at += text[at] == '\\' ? 2 : 1;
  return std::min(at, text.size());
}

// Gives each string directly in the first object to `is_wanted`, with all the text after it.
// Returns where it stopped: at a wanted string, after the object, or at the end.
template <typename IsWanted>
std::size_t walk_outer_object(std::string_view text, const IsWanted& is_wanted) {
  int depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '"') {
      if (depth == 1 && is_wanted(text.substr(at))) return at;
      at = closing_quote(text, at);
    } else if (text[at] == '{' || text[at] == '[') {
      ++depth;
    } else if ((text[at] == '}' || text[at] == ']') && --depth == 0) {
      return at + 1;
    }
  }
  return text.size();
}

bool follows_unescaped_quote(TextWindow& window, std::size_t offset) {
  if (window.at(offset - 1) != '"') return false;
  std::size_t slashes = 0;
  while (window.at(offset - 2 - slashes) == '\\') ++slashes;
  return slashes % 2 == 0;
}

}  // namespace

std::optional<std::string_view> after_outer_key(std::string_view text, std::string_view key) {
  const std::string spelled = cat('"', key, '"');
  std::optional<std::string_view> value;
  if (text.find(spelled) == std::string_view::npos) return value;
  walk_outer_object(text, [&](std::string_view from) {
    if (!from.starts_with(spelled)) return false;
    const std::string_view rest = trim(from.substr(spelled.size(), 200));
    if (rest.starts_with(':')) value = trim(rest.substr(1));
    return value.has_value();
  });
  return value;
}

std::string_view after_outer_object(std::string_view text) {
  return text.substr(walk_outer_object(text, [](std::string_view) { return false; }));
}

std::optional<std::size_t> next_styled_run(TextWindow& window, std::size_t offset,
                                           std::size_t limit) {
  if (offset >= limit || !window.is_json_up_to(offset) || !follows_unescaped_quote(window, offset))
    return std::nullopt;
  const std::string_view text = window.from(offset, limit - offset);
  bool in_next_run = false;  // Whether a brace has been passed.
  bool in_new_object = false;
  bool has_passed_string = false;
  char before = '"';
  std::string_view last_string;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char byte = text[at];
    if (byte == ' ' || byte == '\n' || byte == '\r' || byte == '\t') continue;
    // A key is not a run.
    if (!window.is_json_up_to(offset + at + 1) || (byte == ':' && !has_passed_string)) break;
    if (byte == '"') {
      const std::size_t end = closing_quote(text, at);
      const bool is_key = trim(text.substr(std::min(end + 1, text.size()), 8)).starts_with(':');
      if (in_next_run &&
          (before == ':' ? last_string == "text" : before == ',' && !is_key && !in_new_object))
        return offset + at + 1;
      last_string = text.substr(at + 1, end - at - 1);
      // What holds a code, such as a link, is not skipped.
      if (may_hold_code(last_string)) break;
      at = end;
      has_passed_string = true;
    } else if (byte == '{' || byte == '}') {
      in_next_run = true;
      // A run without text, such as an emoji, may still show as something.
      if (byte == '{' && before == ',' && std::exchange(in_new_object, true)) break;
    } else if (byte != ',' && byte != ':') {
      // Only true, false, null and numbers may stand here; a bracket ends the message.
      if (before != ':' || byte == '[' || byte == ']') break;
      at = std::min(text.find_first_not_of("truefalsn0123456789.", at + 1), text.size()) - 1;
    }
    before = byte;
  }
  return std::nullopt;
}

}  // namespace playproof
