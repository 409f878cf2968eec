#include "tools/kit/scan/code_finder.hpp"

#include <algorithm>

#include "common/cat.hpp"
#include "common/text.hpp"
#include "engine/core/words.hpp"
#include "libverify/code/code.hpp"
#include "libverify/record/canonical.hpp"
#include "libverify/record/judgement.hpp"
#include "tools/kit/scan/json_outline.hpp"
#include "tools/kit/scan/unescaper.hpp"

namespace playproof {
namespace {

// In bytes. They keep the scan linear, and its memory small.
constexpr std::size_t kLongestGapInPrefix = 512;
constexpr std::size_t kLongestGapInPayload = 4096;
constexpr std::size_t kLongestSpread = std::size_t{4} << 20;
constexpr std::size_t kLongestClaim = 200;

// In characters. Anything shorter is more likely a word or a serial number.
constexpr std::size_t kShortestLine = 20;
constexpr std::size_t kShortestPayload = 32;

bool is_digit(char32_t letter) {
  return letter >= '0' && letter <= '9';
}
bool is_lower(char32_t letter) {
  return letter >= 'a' && letter <= 'z';
}
bool is_letter(char32_t letter) {
  return is_lower(letter | 0x20);
}

// Only these may split a prefix, since "379[OOO]" reads as another score than it holds.
bool is_common_tag(std::string_view name) {
  constexpr std::string_view kNames =
      " a b i u s p br wbr em strong span div font code pre tt mark small big td tr li blockquote "
      "color size url quote spoiler ";
  return name.empty() || kNames.find(cat(' ', lower_ascii(name), ' ')) != std::string_view::npos;
}

bool is_inline_tag(std::string_view name) {
  constexpr std::string_view kNames = " b i u s br wbr em strong span font code tt mark ";
  return kNames.find(cat(' ', lower_ascii(name), ' ')) != std::string_view::npos;
}

bool ends_with_format(std::string_view folded) {
  return folded.size() >= 3 && is_code_start(cat(folded.substr(folded.size() - 3), '-'));
}

// Moves past an HTML or BBCode tag whose opening bracket has been read, if it is one. What holds
// a code, such as a link, is not skipped. Returns whether it passed one that can end a text.
bool skip_tag(Unescaper& text, char32_t open, std::size_t limit, bool in_payload) {
  const char32_t close = open == '<' ? '>' : ']';
  Unescaper ahead = text;
  char32_t letter = ahead.next();
  if (!is_letter(letter) && letter != '/' && letter != '!') return false;
  if (letter == '/') letter = ahead.next();
  std::string name;
  for (; name.size() < 16 && (is_letter(letter) || is_digit(letter)); letter = ahead.next())
    name += static_cast<char>(letter);
  if (ends_with_format(fold_letters(name)) || (!in_payload && !is_common_tag(name))) return false;
  for (std::string last_three; letter != close; letter = ahead.next()) {
    if (letter == open || letter == Unescaper::kEnd || ahead.offset() > limit) return false;
    if (letter == 0) continue;
    if (letter == '-' && ends_with_format(last_three)) return false;
    if (last_three.size() == 3) last_three.erase(0, 1);
    last_three += fold_letter(static_cast<char>(letter));
  }
  text = ahead;
  return !is_inline_tag(name);
}

// A letter, digit or dash, with the position just before it.
struct Symbol {
  char value = 0;  // 0 where the code cannot go on.
  bool after_gap = false;
  bool after_stop = false;  // An ellipsis, or the end of a string, an element or the text.
  bool after_join = false;  // Of two runs, which may in truth be two messages.
  std::size_t start = 0;
};

Symbol next_symbol(Unescaper& text, bool in_payload) {
  // Within the payload, all punctuation is taken for markup.
  constexpr std::u32string_view kMarkup = U"<[]>|*_`~=?,";
  const std::size_t limit =
      text.offset() + (in_payload ? kLongestGapInPayload : kLongestGapInPrefix);
  Symbol symbol;
  while (text.offset() <= limit) {
    symbol.start = text.offset();
    const char32_t letter = text.next();
    if (is_digit(letter) || is_letter(letter) || (letter == '-' && !in_payload)) {
      symbol.value = static_cast<char>(letter);
      break;
    }
    if (letter == 0) continue;
    // An entity such as &hellip; comes as '&'.
    if (letter == U'…' || letter == '&' || letter == '"' || letter == '\'' ||
        letter == Unescaper::kEnd || (letter == '.' && text.window().at(text.offset()) == '.'))
      symbol.after_stop = true;
    if (letter == '"' && text.skip_to(next_styled_run(text.window(), text.offset(), limit))) {
      symbol.after_gap = symbol.after_join = true;
      continue;
    }
    const bool markup = in_payload ? letter < 0x80 || letter == U'…'
                                   : kMarkup.find(letter) != std::u32string_view::npos;
    if (letter != ' ' && !markup) break;
    symbol.after_gap = true;
    if ((letter == '<' || letter == '[') && skip_tag(text, letter, limit, in_payload))
      symbol.after_stop = true;
  }
  return symbol;
}

// "PP1-CALC-1234-", as far as it goes. It is at least "PP1-".
struct Prefix {
  std::string text;
  std::size_t after_first_dash = 0;
  bool known_game = false;
  bool has_claim = false;
  bool complete = false;
  bool has_gap = false;
  bool has_join = false;
  bool stops = false;  // Visibly, where it is not complete.
  std::size_t end = 0;
};

bool is_known_game(const std::string& folded_word, const Registry& games) {
  return std::ranges::any_of(games.all(), [&](const Rules& rules) {
    return std::ranges::equal(rules.code_word, folded_word, {}, fold_letter);
  });
}

std::optional<Prefix> prefix_at(TextWindow& window, std::size_t offset, const Registry& games) {
  Unescaper text(window, offset);
  if ((text.next() | 0x20) != 'p') return std::nullopt;
  Prefix prefix;
  Symbol symbol;
  const auto advance = [&] {
    symbol = next_symbol(text, false);
    prefix.has_gap = prefix.has_gap || symbol.after_gap;
    prefix.has_join = prefix.has_join || symbol.after_join;
    prefix.stops = symbol.after_stop;
    symbol.value = fold_letter(symbol.value);
    return symbol.value;
  };
  const auto take_while = [&](const auto& wanted, std::size_t most) {
    std::string taken;
    for (; taken.size() < most && wanted(symbol.value); advance()) taken += symbol.value;
    return taken;
  };
  const auto take_dashes = [&] {
    std::size_t dashes = 0;
    for (; dashes < 4 && symbol.value == '-'; advance(), ++dashes) prefix.end = text.offset();
    return dashes;
  };

  if (advance() != 'P') return std::nullopt;
  advance();
  const std::string version = take_while(is_digit, 3);
  // Some editors write every dash as two, so only one more than the first had is a minus sign.
  const std::size_t dash_length = version.empty() ? 0 : take_dashes();
  if (dash_length == 0) return std::nullopt;
  prefix.text = cat("PP", version, '-');
  prefix.after_first_dash = prefix.end;
  const std::string word =
      take_while([](char letter) { return is_letter(letter) || is_digit(letter); }, kMaxCodeWord);
  const std::size_t dashes = word.empty() || is_code_start(word + '-') ? 0 : take_dashes();
  if (dashes == 0) return prefix;
  prefix.known_game = is_known_game(word, games);
  prefix.text += word + '-';
  const std::string sign =
      take_while([](char letter) { return letter == 'N' || letter == 'E' || letter == 'G'; }, 3);
  const std::string digits = take_while(is_digit, kLongestClaim);
  if (digits.empty()) return prefix;
  prefix.has_claim = true;
  prefix.complete = symbol.value == '-';
  prefix.text += cat(dashes > dash_length ? "-" : "", sign, digits, prefix.complete ? "-" : "");
  prefix.end = prefix.complete ? text.offset() : symbol.start;
  return prefix;
}

struct Payload {
  std::string text;
  std::vector<std::size_t> gaps;   // Where something was skipped.
  std::vector<std::size_t> stops;  // Where the text may have ended.
  bool has_join = false;
  std::size_t end = 0;
};

Payload payload_at(TextWindow& window, std::size_t offset, const Registry& games) {
  Unescaper text(window, offset);
  Payload payload{.end = offset};
  for (std::size_t length = kLengthField; payload.text.size() < length;) {
    const Symbol symbol = next_symbol(text, true);
    if (symbol.after_stop) payload.stops.push_back(payload.text.size());
    if (symbol.value == 0 || text.offset() - offset > kLongestSpread) break;
    if (fold_letter(symbol.value) == 'P') {
      const auto next_code = prefix_at(window, symbol.start, games);
      // A payload can itself end in PP1, with a dash in the text after it.
      const bool is_its_end = payload.text.size() + 3 >= length && length > kLengthField;
      if (next_code && (next_code->known_game || next_code->complete ||
                        (is_code_start(next_code->text) && !is_its_end)))
        break;
    }
    if (symbol.after_gap && !payload.text.empty()) payload.gaps.push_back(payload.text.size());
    payload.has_join = payload.has_join || symbol.after_join;
    payload.text += symbol.value;
    payload.end = text.offset();
    if (payload.text.size() == kLengthField) length = payload_length(payload.text).value_or(0);
  }
  return payload;
}

// The words after a cut-off code were read as more of it. This finds where they begin, so that
// the message can say where the code stops.
std::size_t start_of_prose(const Payload& payload) {
  const std::string_view text = payload.text;
  for (std::size_t i = 0; i < payload.gaps.size(); ++i) {
    const std::size_t end = i + 1 < payload.gaps.size() ? payload.gaps[i + 1] : text.size();
    const std::string_view run = text.substr(payload.gaps[i], end - payload.gaps[i]);
    const bool case_changes = std::ranges::any_of(run, is_lower) &&
                              std::ranges::none_of(text.substr(0, payload.gaps[0]), is_lower);
    const bool line_of_code = run.size() >= kShortestLine || payload_length(text) == end;
    if (case_changes || !line_of_code) return payload.gaps[i];
  }
  return text.size();
}

// Codes are written without these letters, and prose is full of them.
bool has_words(std::string_view text) {
  const auto is_telling = [](char letter) {
    return std::string_view("ilou").find(letter) != std::string_view::npos;
  };
  return static_cast<std::size_t>(std::ranges::count_if(text, is_telling)) * 16 > text.size();
}

// Prose can begin with a sound length field too: "code" is one.
bool has_full_length(std::string_view payload) {
  if (payload.size() < kShortestPayload || payload_length(payload) != payload.size()) return false;
  const std::string format = fold_letters(payload.substr(kLengthField, 2));
  // How a record of version 1 or 2 begins.
  return (format >= "04" && format <= "0B") || !has_words(payload);
}

// Up to the first stop that is not followed by more of a code. Empty if there is none.
std::string excerpt_of(const Prefix& prefix, const Payload& payload) {
  if (!prefix.complete) return prefix.stops ? prefix.text : "";
  const std::string_view text = payload.text;
  for (const std::size_t stop : payload.stops) {
    const std::string_view next = text.substr(stop, kShortestLine);
    const bool little_follows = next.size() < kShortestLine && payload_length(text) != text.size();
    // Only so much is weighed, to stay linear.
    if (little_follows || (std::ranges::any_of(next, is_lower) && has_words(text.substr(stop, 64))))
      return cat(prefix.text, text.substr(0, stop));
  }
  return {};
}

FoundCode with_unreadable_claim(const Payload& payload) {
  return {"PP1-?-?-" + payload.text, payload.end, payload_is_intact(payload.text)};
}

bool only_lacks_letters(std::string_view seen, std::string_view whole) {
  std::size_t matched = 0;
  for (const char letter : whole)
    matched += matched < seen.size() && seen[matched] == letter ? 1 : 0;
  return matched == seen.size() && seen.size() < whole.size();
}

// A forum's word filter puts stars over letters, as in "BLACK****" or "57**". They pass for
// markup, and what is left would pass for an edited claim. So would runs that were wrongly joined.
bool may_be_misread(const Prefix& prefix, const Payload& payload, const Registry& games) {
  const bool joined = prefix.has_join || payload.has_join;
  if (!prefix.has_gap && !joined) return false;
  try {
    const Record record = decode(read_code(prefix.text + payload.text).record);
    const auto& seats = record.header.seats;
    const auto seat = static_cast<std::size_t>(
        std::ranges::find(seats, Seat::Kind::kPlayer, &Seat::kind) - seats.begin());
    const Rules* rules = games.find(record.header.rules);
    if (rules == nullptr) return false;
    if (!record.ending || seat >= record.ending->scores.size()) return joined;
    const std::string signed_prefix =
        cat("PP", record.header.version, '-', fold_letters(rules->code_word), '-',
            claim_text(record.ending->scores[seat]), '-');
    return joined ? prefix.text != signed_prefix : only_lacks_letters(prefix.text, signed_prefix);
  } catch (const BadData&) {
    return false;  // The verifier says what is wrong with it.
  }
}

// A code whose game or score was overwritten with something else must not go unreported.
std::optional<FoundCode> behind_unreadable_claim(TextWindow& window, std::size_t offset,
                                                 const Registry& games) {
  Unescaper text(window, offset);
  char32_t before = 0;
  for (int letters = 0, dashes = 0; letters < 64 && dashes < 3; ++letters) {
    const std::size_t start = text.offset();
    const char32_t letter = text.next();
    if (letter == Unescaper::kEnd || ((letter | 0x20) == 'p' && (before | 0x20) == 'p')) break;
    // The dash before the payload may be lost too.
    const bool begins_number =
        is_digit(letter) && before != '-' && !is_digit(before) && !is_letter(before);
    before = letter;
    if (letter != '-' && !begins_number) continue;
    if (letter == '-') ++dashes;
    const Payload payload = payload_at(window, begins_number ? start : text.offset(), games);
    if (payload_is_intact(payload.text) || has_full_length(payload.text))
      return with_unreadable_claim(payload);
  }
  return std::nullopt;
}

}  // namespace

std::optional<FoundCode> code_at(TextWindow& window, std::size_t offset, const Registry& games) {
  const auto prefix = prefix_at(window, offset, games);
  if (!prefix) return std::nullopt;
  Payload payload{.end = prefix->end};
  if (prefix->complete) {
    payload = payload_at(window, prefix->end, games);
    if (payload_is_intact(payload.text)) {
      return may_be_misread(*prefix, payload, games)
                 ? with_unreadable_claim(payload)
                 : FoundCode{prefix->text + payload.text, payload.end, true};
    }
  }
  if (is_code_start(prefix->text) && !(prefix->complete && prefix->known_game)) {
    if (auto found = behind_unreadable_claim(window, prefix->after_first_dash, games)) return found;
  }
  // Neither "app1-test-3" nor "post your PP1-CALC-... code" is a code.
  const int next = window.at(prefix->end);
  const bool ends_line = next == '\n' || next == '\r' || next == TextWindow::kEnd;
  if (!prefix->known_game || !(prefix->has_claim || ends_line)) return std::nullopt;
  return FoundCode{prefix->text + payload.text.substr(0, start_of_prose(payload)), payload.end,
                   false, excerpt_of(*prefix, payload)};
}

std::optional<FoundCode> bare_payload_at(TextWindow& window, std::size_t offset,
                                         const Registry& games) {
  if (!payload_length(window.from(offset, kLengthField))) return std::nullopt;
  return with_unreadable_claim(payload_at(window, offset, games));
}

bool replay_at(TextWindow& window, std::size_t offset) {
  Unescaper text(window, offset);
  if (text.next() != 'p') return false;
  const std::size_t limit = offset + kLongestGapInPrefix;
  const auto next_visible = [&] {
    while (text.offset() <= limit) {
      const char32_t letter = text.next();
      if (letter == '<') skip_tag(text, letter, limit, true);
      if (letter != 0 && letter != ' ' && letter != '<') return letter;
    }
    return Unescaper::kEnd;
  };
  for (const char32_t wanted : std::u32string_view(U"layproof")) {
    if (next_visible() != wanted) return false;
  }
  // CSV doubles a quote and editors curl it; an entity such as &rdquo; comes as '&'.
  const auto is_quote = [](char32_t letter) {
    return letter == '"' || letter == U'“' || letter == U'”' || letter == '&';
  };
  char32_t letter = next_visible();
  if (!is_quote(letter)) return false;
  while (is_quote(letter)) letter = next_visible();
  return letter == ':' && is_digit(next_visible());
}

}  // namespace playproof
