// The languages of translations/, which the build compiles in.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "common/message.hpp"

namespace playproof {

struct Language {
  std::string_view code;
  std::string_view catalogue;  // In gettext's .mo format, which is searched where it lies.
  std::size_t (*plural_form)(std::uint64_t count);
};
std::span<const Language> translated_languages();

// Takes "ko", "ko-KR", "ko_KR.UTF-8" or "en". Also "pseudo", which changes every letter of every
// message, so that a test can find the text that is none.
std::optional<Voice> voice_in(std::string_view locale, const std::string& program);
// "ko", as for a page's `lang`.
std::string language_of(const Voice& voice);

// For a message that is known only at run time, such as a script's. Its braces stay as they are.
std::string translate_text(const Voice& voice, const std::string& english);
// A manual in Markdown, whose paragraphs are the messages.
std::string translate_manual(const Voice& voice, std::string_view markdown);

// What --lang takes, English first.
std::string language_codes(std::string_view separator);

}  // namespace playproof
