#include "tools/kit/view/languages.hpp"

#include <algorithm>
#include <map>

#include "common/text.hpp"

namespace playproof {
namespace {

std::size_t word_at(std::string_view catalogue, std::size_t at) {
  std::size_t word = 0;
  for (std::size_t byte = 4; byte-- > 0;)
    word = word << 8 | static_cast<std::uint8_t>(catalogue[at + byte]);
  return word;
}

// One string of a table, which the header points to at `table`. Zeros part a plural's forms.
std::string_view forms_at(std::string_view catalogue, std::size_t table, std::size_t index) {
  const std::size_t entry = word_at(catalogue, table) + 8 * index;
  return catalogue.substr(word_at(catalogue, entry + 4), word_at(catalogue, entry));
}

std::optional<std::string_view> look_up(const Language& language, std::string_view english,
                                        std::optional<std::uint64_t> count) {
  constexpr std::size_t kCount = 8;
  constexpr std::size_t kOriginals = 12;  // They are sorted.
  constexpr std::size_t kTranslations = 16;
  // The empty message is the catalogue's own header.
  for (std::size_t low = 1, high = word_at(language.catalogue, kCount); low < high;) {
    const std::size_t middle = (low + high) / 2;
    std::string_view original = forms_at(language.catalogue, kOriginals, middle);
    original = original.substr(0, original.find('\0'));
    if (original == english) {
      const auto forms = split(forms_at(language.catalogue, kTranslations, middle), '\0');
      return forms[std::min(count ? language.plural_form(*count) : 0, forms.size() - 1)];
    }
    if (original < english) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return std::nullopt;
}

// Only a real message is changed, so that one which the catalogues lack shows too.
std::optional<std::string_view> in_pseudo(std::string_view english,
                                          std::optional<std::uint64_t> count) {
  thread_local std::map<std::string, std::string, std::less<>> made;
  if (!look_up(translated_languages().front(), english, count)) return std::nullopt;
  const auto [entry, is_new] = made.try_emplace(std::string(english));
  for (std::string_view rest = english; is_new && !rest.empty();) {
    const std::string_view name = detail::name_in_braces(rest);
    const std::string_view part = rest.substr(0, name.empty() ? 1 : name.size() + 2);
    const bool is_letter = name.empty() && lower_ascii(part) != upper_ascii(part);
    entry->second += is_letter ? "ж" : part;
    rest.remove_prefix(part.size());
  }
  return entry->second;
}

}  // namespace

std::optional<Voice> voice_in(std::string_view locale, const std::string& program) {
  std::string code = lower_ascii(locale.substr(0, locale.find_first_of(".@")));
  std::ranges::replace(code, '-', '_');
  if (code == "pseudo") return Voice(program, in_pseudo);
  // "pt_br" before "pt".
  for (const std::string& wanted : {code, code.substr(0, code.find('_'))}) {
    for (const Language& language : translated_languages()) {
      if (lower_ascii(language.code) != wanted) continue;
      return Voice(program,
                   [&language](std::string_view english, std::optional<std::uint64_t> count) {
                     return look_up(language, english, count);
                   });
    }
    if (wanted == "en") return Voice(program);
  }
  return std::nullopt;
}

std::string language_of(const Voice& voice) {
  // TRANSLATORS: The code of your language, as for a page's `lang`.
  return voice.say("en");
}

std::string translate_text(const Voice& voice, const std::string& english) {
  return voice.say(Message(english.c_str(), nullptr, 0, {}));
}

std::string translate_manual(const Voice& voice, std::string_view markdown) {
  std::vector<std::string> paragraphs;
  for (std::string_view rest = trim(markdown); !rest.empty();) {
    const std::size_t end = std::min(rest.find("\n\n"), rest.size());
    paragraphs.push_back(translate_text(voice, std::string(rest.substr(0, end))));
    rest.remove_prefix(std::min(end + 2, rest.size()));
  }
  return paragraphs.empty() ? "" : join(paragraphs, "\n\n") + '\n';
}

std::string language_codes(std::string_view separator) {
  std::string codes = "en";
  for (const Language& language : translated_languages()) codes += cat(separator, language.code);
  return codes;
}

}  // namespace playproof
