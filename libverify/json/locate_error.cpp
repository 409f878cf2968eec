// Runs only on text that simdjson has refused, and decides nothing.
#include <algorithm>

#include "common/text.hpp"
#include "libverify/json/json.hpp"
#include "libverify/record/limits.hpp"

namespace playproof {
namespace {

class Walker {
 public:
  explicit Walker(std::string_view text) : rest_(text) {}

  // Each of these stops at the first mistake, having set `expected`.
  bool document() { return value(0) && (skip_space(), rest_.empty() || fail(msg("the end"))); }

  std::string_view rest() const { return rest_; }
  const Message& expected() const { return expected_; }

 private:
  bool fail(Message expected) {
    expected_ = std::move(expected);
    return false;
  }
  void skip_any_of(std::string_view letters) {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(letters), rest_.size()));
  }
  void skip_space() { skip_any_of(" \t\r\n"); }
  bool take(std::string_view token) {
    skip_space();
    if (!rest_.starts_with(token)) return false;
    rest_.remove_prefix(token.size());
    return true;
  }

  bool rest_of_text() {
    while (!rest_.empty() && static_cast<unsigned char>(rest_[0]) >= ' ') {
      const std::string_view before = rest_;
      const char32_t letter = take_code_point(rest_);
      if (letter == '"') return true;
      if (letter == 0xFFFD && before.size() - rest_.size() == 1) return fail(msg("text in UTF-8"));
      if (letter != '\\' || rest_.empty()) continue;
      if (std::string_view("\"\\/bfnrtu").find(rest_[0]) == std::string_view::npos) {
        return fail(msg("a second backslash (write \\\\ or / in a path)"));
      }
      rest_.remove_prefix(1);
    }
    return fail(msg("a closing quote"));
  }

  bool key() {
    if (!take("\"")) return fail(msg("a key in straight double quotes"));
    return rest_of_text() && (take(":") || fail(msg("a colon")));
  }

  bool value(std::size_t depth) {
    if (take("\"")) return rest_of_text();
    if (take("true") || take("false") || take("null")) return true;
    const bool object = take("{");
    if (object || take("[")) {
      const std::string_view close = object ? "}" : "]";
      if (depth > limits::kNesting) return fail(msg("less nesting"));
      if (take(close)) return true;
      do {
        if ((object && !key()) || !value(depth + 1)) return false;
      } while (take(","));
      return take(close) || fail(object ? msg("a comma or }") : msg("a comma or ]"));
    }
    if (rest_.find_first_of("-0123456789") != 0) return fail(msg("a value"));
    skip_any_of("+-.eE0123456789");
    return true;
  }

  std::string_view rest_;
  Message expected_;
};

}  // namespace

Message locate_json_error(std::string_view text) {
  Walker walker(text);
  if (walker.document()) return msg("a number or a \\u escape in it is malformed");
  if (trim(walker.rest()).empty()) return msg("it stops in the middle, so it was cut short");
  const std::string_view before = text.substr(0, text.size() - walker.rest().size());
  const auto line = std::ranges::count(before, '\n') + 1;
  const auto starts_letter = [](char byte) { return (byte & 0xC0) != 0x80; };
  const auto column = std::ranges::count_if(before.substr(before.rfind('\n') + 1), starts_letter);
  const bool one_line = trim(text).find('\n') == std::string_view::npos;
  if (one_line) return msg("expected {token} at column {column}", walker.expected(), column + 1);
  return msg("expected {token} at line {line}, column {column}", walker.expected(), line,
             column + 1);
}

}  // namespace playproof
