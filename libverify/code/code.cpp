#include "libverify/code/code.hpp"

#include "common/cat.hpp"
#include "common/text.hpp"
#include "libverify/record/canonical.hpp"
#include "libverify/record/judgement.hpp"

namespace playproof {
namespace {

constexpr std::string_view kAlphabet = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
constexpr std::size_t kMaxRecordBytes = 32 * 32 * 32 - 1;

// Anyone can compute it, so it shows only accidents: it misses one in 2^32 of them.
using Checksum = std::array<std::uint8_t, 4>;
Checksum checksum_of(ByteView record) {
  return first_bytes<sizeof(Checksum)>(Hasher("code-checksum").add(record).digest());
}

// The weights are odd, so a change to any one of the four characters always shows.
std::size_t length_check(std::size_t bytes) {
  return ((bytes >> 10) + 3 * (bytes >> 5 & 31) + 5 * (bytes & 31) + 1) % 32;
}

std::size_t record_bytes(std::string_view payload) {
  std::size_t bytes = 0;
  for (const char digit : payload.substr(0, kLengthField - 1))
    bytes = bytes * 32 + base32_value(digit);
  return bytes;
}

// A record begins with it.
unsigned version_in(ByteView record) {
  return record.empty() ? 1 : record[0];
}

[[noreturn]] void ask_again(Reason why, const Message& problem) {
  throw BadData(
      why, msg("{problem}; ask the poster for the whole code again, or its replay file", problem));
}

[[noreturn]] void garbled(const Message& problem) {
  ask_again(reason::kGarbled, msg("the code was garbled in copying: {problem}", problem));
}

// The record in a payload of the right length, if its checksum holds.
std::optional<Bytes> unpack(std::string_view payload) {
  Bytes bytes;
  std::uint32_t pending = 0;
  int bits = 0;
  for (const char digit : payload.substr(kLengthField)) {
    const int value = base32_value(digit);
    if (value < 0) return std::nullopt;
    pending = pending << 5 | static_cast<std::uint32_t>(value);
    bits += 5;
    if (bits >= 8) {
      bits -= 8;
      bytes.push_back(static_cast<std::uint8_t>(pending >> bits));
    }
  }
  const auto checksum = first_bytes<sizeof(Checksum)>(ByteView(bytes).last(sizeof(Checksum)));
  bytes.resize(record_bytes(payload));
  if ((pending & ((1U << bits) - 1)) != 0 || checksum != checksum_of(bytes)) return std::nullopt;
  return bytes;
}

Bytes read_payload(std::string_view payload) {
  if (payload.size() < kLengthField) {
    ask_again(reason::kCutOff, msg("the code is cut off right after its score"));
  }
  const auto length = payload_length(payload);
  if (!length) garbled(msg("one of the first four characters after the score is wrong"));
  const auto stray = std::ranges::find(payload, -1, base32_value);
  if (stray != payload.end()) {
    garbled(
        msg("character {number} after the score cannot be in a code", stray - payload.begin() + 1));
  }
  if (payload.size() < *length) {
    ask_again(reason::kCutOff, msg("the code is cut off: it has {present} of the {expected} "
                                   "characters that follow the score",
                                   payload.size(), *length));
  }
  if (payload.size() > *length)
    garbled(msg("it should end {length} characters after the score", *length));

  auto record = unpack(payload);
  if (!record) garbled(msg("a character after the score is changed, added or missing"));
  return std::move(*record);
}

}  // namespace

char fold_letter(char letter) {
  if (letter >= 'a' && letter <= 'z') letter = static_cast<char>(letter - 'a' + 'A');
  if (letter == 'O') return '0';
  return letter == 'I' || letter == 'L' ? '1' : letter;
}

std::string fold_letters(std::string_view text) {
  std::string folded(text);
  std::ranges::transform(folded, folded.begin(), fold_letter);
  return folded;
}

int base32_value(char letter) {
  const std::size_t value = kAlphabet.find(fold_letter(letter));
  return value == std::string_view::npos ? -1 : static_cast<int>(value);
}

std::optional<std::size_t> payload_length(std::string_view payload) {
  const std::string_view field = payload.substr(0, kLengthField);
  if (field.size() < kLengthField || std::ranges::count(field, -1, base32_value) != 0) return {};
  const std::size_t bytes = record_bytes(field);
  if (static_cast<std::size_t>(base32_value(field.back())) != length_check(bytes)) return {};
  return kLengthField + ((bytes + sizeof(Checksum)) * 8 + 4) / 5;
}

bool payload_is_intact(std::string_view payload) {
  return payload_length(payload) == payload.size() && unpack(payload);
}

std::string claim_text(Score score) {
  const std::string digits = format_score(score);
  return score < 0 ? cat("NEG", digits.substr(1)) : digits;
}

std::string write_code(const Code& code) {
  const std::size_t size = code.record.size();
  if (size > kMaxRecordBytes)
    throw BadData(reason::kPastLimit, msg("the game is too long for a code"));
  std::string text = cat("PP", version_in(code.record), '-', code.word, '-', code.claim, '-',
                         kAlphabet[size >> 10], kAlphabet[size >> 5 & 31], kAlphabet[size & 31],
                         kAlphabet[length_check(size)]);
  const Checksum checksum = checksum_of(code.record);
  std::uint32_t pending = 0;
  int bits = 0;
  for (const ByteView part : {ByteView(code.record), ByteView(checksum)}) {
    for (const std::uint8_t byte : part) {
      pending = pending << 8 | byte;
      for (bits += 8; bits >= 5; bits -= 5) text += kAlphabet[pending >> (bits - 5) & 31];
    }
  }
  if (bits > 0) text += kAlphabet[pending << (5 - bits) & 31];
  return text;
}

Code read_code(std::string_view text) {
  const std::vector<std::string_view> parts = split(trim(text), '-');
  const std::string format = fold_letters(parts[0]);
  const auto version = format.starts_with("PP") ? parse_score(format.substr(2)) : std::nullopt;
  if (!version || *version < 1) garbled(msg("it does not begin with PP1- or PP2-"));
  if (*version > kNewestRecordVersion) {
    throw BadData(reason::kNewerFormat,
                  msg("the code is in format {version}, and this release reads up to format "
                      "{newest}; get a newer one",
                      *version, kNewestRecordVersion));
  }
  if (parts.size() < 4) {
    ask_again(reason::kCutOff, msg("the code is cut off at or before its score"));
  }
  if (parts.size() > 4) garbled(msg("it has more than three dashes"));
  const std::string claim = fold_letters(parts[2]);
  const std::size_t sign = claim.starts_with("NEG") ? 3 : 0;
  if (claim.size() == sign || claim.find_first_not_of("0123456789", sign) != std::string::npos) {
    garbled(msg("the game or the score before its payload cannot be read"));
  }
  Code code{std::string(parts[1]), std::string(parts[2]), read_payload(parts[3])};
  const unsigned inside = version_in(code.record);
  if (inside != *version && inside >= 1 && inside <= kNewestRecordVersion)
    garbled(msg("it should begin with PP{version}-", inside));
  return code;
}

bool is_code_start(std::string_view text) {
  const std::string start = upper_ascii(text.substr(0, 4));
  return start == "PP1-" || start == "PP2-";
}

bool may_hold_code(std::string_view text) {
  const std::string upper = upper_ascii(text);
  return upper.find("PP1") != std::string::npos || upper.find("PP2") != std::string::npos;
}

bool has_code_start(std::string_view text) {
  return text.find("PP1-") != std::string_view::npos || text.find("PP2-") != std::string_view::npos;
}

}  // namespace playproof
