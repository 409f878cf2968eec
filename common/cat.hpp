// Joins text and whole numbers, without the locale that streams would bring.
#pragma once

#include <concepts>
#include <string>
#include <string_view>

namespace playproof {

__extension__ using Int128 = __int128;
std::string decimal_digits(Int128 number);

template <typename Part>
void append_part(std::string& text, const Part& part) {
  if constexpr (std::same_as<Part, Int128>) {
    text += decimal_digits(part);
  } else if constexpr (std::integral<Part> && !std::same_as<Part, char>) {
    text += std::to_string(part);
  } else {
    text += part;
  }
}

template <typename... Parts>
std::string cat(const Parts&... parts) {
  std::string text;
  (append_part(text, parts), ...);
  return text;
}

template <typename Range, typename Spell>
std::string join(const Range& items, std::string_view separator, const Spell& spell) {
  std::string text;
  std::string_view before;
  for (const auto& item : items) {
    text += before;
    append_part(text, spell(item));
    before = separator;
  }
  return text;
}

template <typename Range>
std::string join(const Range& items, std::string_view separator) {
  return join(items, separator, [](const auto& item) { return item; });
}

}  // namespace playproof
