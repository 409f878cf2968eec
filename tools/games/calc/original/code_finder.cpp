// The player's name is part of a code's check numbers, and a forum may have escaped it in a way
// that we cannot know. So each likely reading is tried. That is safe: a reading that adds up by
// chance gains only `unproven`.
#include "tools/games/calc/original/code_finder.hpp"

#include <algorithm>
#include <utility>

#include "common/cat.hpp"
#include "common/encoding.hpp"
#include "common/text.hpp"
#include "tools/games/calc/original/code.hpp"
#include "tools/kit/scan/unescaper.hpp"

namespace playproof::original {
namespace {

constexpr std::size_t kLongestStretch = 65536;
constexpr std::size_t kFewestBars = 7;

// To the end of the line, or on a long line to where the bars stop.
std::size_t end_of_stretch(TextWindow& window, std::size_t start) {
  std::size_t last_bar = start;
  for (std::size_t at = start;; ++at) {
    const int byte = window.at(at);
    if (byte == TextWindow::kEnd || byte == '\n' || at > last_bar + ForeignFormat::kLookBack ||
        at > start + kLongestStretch)
      return at;
    if (byte == '|') last_bar = at;
  }
}

std::u32string code_points(std::string_view text) {
  std::u32string letters;
  while (!text.empty()) letters += take_code_point(text);
  return letters;
}

std::u32string unquoted(std::string_view text) {
  std::string plain;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::string_view pair = text.substr(at, 2);
    if (pair == R"("")" || pair == R"(\")" || pair == R"(\\)") ++at;
    plain += text[at];
  }
  return code_points(plain);
}

std::u32string unescaped(const std::string& text) {
  TextWindow window(text);
  Unescaper reader(window, 0);
  std::string plain;
  std::size_t tag_start = std::string::npos;
  for (char32_t letter = reader.next_exact(); letter != Unescaper::kEnd;
       letter = reader.next_exact()) {
    if (letter == '<') tag_start = plain.size();
    if (is_printable(letter) || letter == 0xFFFD) append_utf8(plain, letter == 0xA0 ? ' ' : letter);
    if (letter != '>' || tag_start == std::string::npos) continue;
    // A tag that was escaped is text, as in the name "<b>".
    if (window.at(reader.offset() - 1) == '>' && plain.find('|', tag_start) == std::string::npos) {
      plain.replace(tag_start, std::string::npos,
                    plain.compare(tag_start, 3, "<br") == 0 ? " " : "");
    }
    tag_start = std::string::npos;
  }
  return code_points(nfc(plain));
}

bool is_damaged(const Judgement& code) {
  return code.reason.verdict == Verdict::kDamaged;
}

std::vector<Judgement> best_unescaping(const std::string& text) {
  const std::u32string as_it_is = code_points(text);
  std::vector<Judgement> best = check_codes(as_it_is);
  if (!best.empty() && std::ranges::all_of(best, is_consistent)) return best;
  for (const std::u32string& reading : {unescaped(text), unquoted(text)}) {
    std::vector<Judgement> codes =
        reading == as_it_is ? std::vector<Judgement>() : check_codes(reading);
    if (codes.size() > best.size()) best = codes;
    // Bytes that cannot be read are no ground for an accusation.
    const bool is_garbled = !is_utf8(text) || reading.find(0xFFFD) != std::u32string::npos;
    for (std::size_t i = 0; codes.size() == best.size() && i < codes.size(); ++i) {
      if (is_consistent(best[i])) continue;
      if (is_consistent(codes[i]) || is_damaged(is_garbled ? codes[i] : best[i]))
        best[i] = codes[i];
    }
  }
  return best;
}

// The encoding may have been named for another file, so it counts only where a code adds up in it.
std::vector<Judgement> best_reading(const std::string& bytes, const std::string& named) {
  if (std::cmp_less(std::ranges::count(bytes, '|'), kFewestBars)) return {};
  std::vector<Judgement> codes = best_unescaping(bytes);
  if (named.empty() || is_ascii(bytes)) return codes;
  std::vector<Judgement> converted = best_unescaping(to_utf8(bytes, named));
  const bool adds_up =
      std::ranges::count_if(converted, is_consistent) > std::ranges::count_if(codes, is_consistent);
  return adds_up ? converted : codes;
}

}  // namespace

ForeignFormat::Codes codes_at(TextWindow& window, std::size_t earliest, std::size_t bar) {
  const std::size_t start = std::max(earliest, bar - std::min(bar, ForeignFormat::kLookBack));
  std::size_t end = end_of_stretch(window, bar);
  std::string text(trim(window.from(start, end - start)));
  ForeignFormat::Codes on_one_line{best_reading(text, window.encoding()), end};
  if (!on_one_line.judged.empty() && is_consistent(on_one_line.judged.back())) return on_one_line;

  // It may be wrapped, within a field or at a space in the name.
  std::string spaced = text;
  for (int lines = 1; lines < 4 && window.at(end) == '\n'; ++lines) {
    const std::size_t next_start = end + 1;
    end = end_of_stretch(window, next_start);
    std::string_view more = trim(window.from(next_start, end - next_start));
    const bool soft_break = text.ends_with('=');
    if (!soft_break) more.remove_prefix(std::min(more.find_first_not_of("> "), more.size()));
    // A line that holds a code of its own is no continuation.
    if (more.empty() ||
        (!soft_break &&
         !std::ranges::all_of(best_reading(std::string(more), window.encoding()), is_damaged)))
      break;
    text += cat(soft_break ? "\n" : "", more);
    spaced += cat(soft_break ? "\n" : " ", more);
    for (const std::string* joined : {&text, &spaced}) {
      std::vector<Judgement> codes = best_reading(*joined, window.encoding());
      if (!codes.empty() && (is_consistent(codes.back()) || (soft_break && !text.ends_with('='))))
        return {std::move(codes), end};
    }
  }
  return on_one_line;
}

}  // namespace playproof::original
