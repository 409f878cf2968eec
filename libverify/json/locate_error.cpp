// Runs only on text that simdjson has refused, and decides nothing. nlohmann/json finds the place.
#include <algorithm>
#include <nlohmann/json.hpp>

#include "common/encoding.hpp"
#include "common/text.hpp"
#include "libverify/json/json.hpp"

namespace playproof {
namespace {

// Keeps no value, so that deep or long text costs no memory.
struct FirstError {
  static bool null() { return true; }
  static bool boolean(bool /*value*/) { return true; }
  static bool number_integer(std::int64_t /*value*/) { return true; }
  static bool number_unsigned(std::uint64_t /*value*/) { return true; }
  static bool number_float(double /*value*/, const std::string& /*text*/) { return true; }
  static bool string(const std::string& /*value*/) { return true; }
  static bool binary(const nlohmann::json::binary_t& /*value*/) { return true; }
  static bool start_object(std::size_t /*size*/) { return true; }
  static bool key(const std::string& /*key*/) { return true; }
  static bool end_object() { return true; }
  static bool start_array(std::size_t /*size*/) { return true; }
  static bool end_array() { return true; }
  bool parse_error(std::size_t bytes_read, const std::string& last_read,
                   const std::exception& /*error*/) {
    at = bytes_read - 1;
    token = last_read;
    return false;
  }

  std::size_t at = 0;
  std::string token;  // From the last opening quote or number, up to that byte.
};

Message cause_of(std::string_view before, std::string_view rest, const std::string& token) {
  const std::string_view letter = rest.substr(0, 1);
  const auto quotes = std::ranges::count(token, '"');
  const bool is_in_text = token.starts_with('"') && quotes == 1;
  const std::string nearby = cat(token, rest.substr(1, 2));
  if (letter[0] == '\0' || !is_utf8(cat(before, rest.substr(0, rest.find('\n')))))
    return msg("the text is not in UTF-8; save the file as UTF-8");
  if (is_in_text &&
      before.substr(before.size() - std::min<std::size_t>(before.size(), 5)).find('\\') !=
          std::string_view::npos)
    return msg("a backslash begins no escape; in a path, write \\\\ or /");
  if (letter == "/" || letter == "#") return msg("there is a comment; remove it");
  if (letter == "`") return msg("there is a code fence or a backtick; remove it");
  if (letter == "'" || nearby.find("“") != std::string::npos ||
      nearby.find("”") != std::string::npos || rest.starts_with("‘"))
    return msg("there are curly or single quotes; type straight double quotes (\")");
  if (is_in_text)
    return msg("a closing quote is missing, or there is a tab or line break before it");
  if (letter == "{" || (letter == "\"" && quotes > 1))
    return msg("a comma or a colon is missing before this");
  return msg("{text} cannot stand there; look for a missing comma, bracket or double quote",
             in_quotes(trim(rest.substr(0, rest.find('\n')))));
}

Message placed(std::string_view text, std::size_t at, const Message& cause) {
  const std::string_view before = text.substr(0, at);
  const auto line = std::ranges::count(before, '\n') + 1;
  const auto starts_letter = [](char byte) { return (byte & 0xC0) != 0x80; };
  const auto column = std::ranges::count_if(before.substr(before.rfind('\n') + 1), starts_letter);
  if (text.find('\n') == std::string_view::npos)  // As one line of a log is.
    return msg("at column {column}, {cause}", column + 1, cause);
  return msg("at line {line}, column {column}, {cause}", line, column + 1, cause);
}

}  // namespace

Message locate_json_error(std::string_view text) {
  FirstError error{.at = text.find('\0')};  // Which it takes for the end of the text.
  if (nlohmann::json::sax_parse(text.begin(), text.end(), &error) && error.at >= text.size())
    return msg("a number in it is too large");
  if (trim(text.substr(std::min(error.at, text.size()))).empty())
    return msg("it stops in the middle, so it was cut short or lacks a closing bracket");
  const std::string_view before = text.substr(0, error.at);
  const std::string_view rest = text.substr(error.at);
  if (rest.find_first_of("]}") == 0 && trim(before).ends_with(','))
    return placed(text, before.rfind(','), msg("a comma follows the last item; remove it"));
  // A text in quotes is read to its end before it is found to be out of place.
  const bool is_text = rest.starts_with('"') && text.substr(0, error.at + 1).ends_with(error.token);
  const std::size_t start = is_text ? error.at + 1 - error.token.size() : error.at;
  return placed(text, start, cause_of(before, rest, error.token));
}

}  // namespace playproof
