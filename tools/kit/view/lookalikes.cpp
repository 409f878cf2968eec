#include "tools/kit/view/lookalikes.hpp"

#include <utf8proc.h>

#include <array>
#include <charconv>
#include <map>
#include <memory>

#include "common/text.hpp"

namespace playproof {
namespace {

// Each character of the first is drawn like the one below it. A capital I is drawn like an l.
constexpr std::u32string_view kTwins = U"АВЕЅІЈКМНОРСТУХасеһіјорѕухԁԛԝΑΒΕΖΗΙΚΜΝΟΡΤΥΧονıI‐‑’";
constexpr std::u32string_view kLatin = U"ABESlJKMHOPCTYXacehijopsyxdqwABEZHlKMNOPTYXovil--'";
static_assert(kTwins.size() == kLatin.size());

// Decomposed, so that an accent does not hide its letter.
std::string without_styles(std::string_view text, int more_options = 0) {
  utf8proc_uint8_t* plain = nullptr;
  const utf8proc_ssize_t size =
      utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &plain,
                   static_cast<utf8proc_option_t>(UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT |
                                                  UTF8PROC_IGNORE | more_options));
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(plain, std::free);
  return size < 0 ? std::string(text) : std::string(plain, plain + size);
}

}  // namespace

std::string looks_of(std::string_view text) {
  const std::string plain = without_styles(text);
  std::string looks;
  for (std::string_view rest = trim(plain); !rest.empty();) {
    const char32_t letter = take_code_point(rest);
    const std::size_t twin = kTwins.find(letter);
    if (letter != ' ' || !looks.ends_with(' '))
      append_utf8(looks, twin == std::u32string_view::npos ? letter : kLatin[twin]);
  }
  return nfc(looks);
}

std::string caseless_looks_of(std::string_view text) {
  return without_styles(looks_of(without_styles(text, UTF8PROC_CASEFOLD)), UTF8PROC_CASEFOLD);
}

Message spelled_out(std::string_view text) {
  std::vector<Message> odd;
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view from = rest;
    const char32_t letter = take_code_point(rest);
    const std::string_view spelled = from.substr(0, from.size() - rest.size());
    if (letter < 0x80 || looks_of(spelled) == spelled) continue;
    std::array<char, 8> digits{};
    const std::string_view hex(
        digits.data(),
        std::to_chars(digits.data(), digits.data() + 8, std::uint32_t{letter}, 16).ptr -
            digits.data());
    odd.push_back(verbatim(cat(hex.size() < 3   ? "U+00"
                               : hex.size() < 4 ? "U+0"
                                                : "U+",
                               upper_ascii(hex))));
  }
  return odd.empty() ? verbatim(in_quotes(text))
                     : msg("{text} (with {characters})", in_quotes(text), list_of(odd));
}

std::vector<Message> lookalike_names(const std::vector<std::string>& names) {
  std::vector<Message> warnings;
  std::map<std::string, std::string_view> by_looks;
  for (const std::string& name : names) {
    const std::string_view other = by_looks.emplace(looks_of(name), name).first->second;
    if (other == name) continue;
    warnings.push_back(msg("{name} and {other} look the same, but are different names",
                           spelled_out(other), spelled_out(name)));
  }
  return warnings;
}

}  // namespace playproof
