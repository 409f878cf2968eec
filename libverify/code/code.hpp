// The spelling of a certification code: PP, the record's version, and -WORD-SCORE-payload.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "libverify/crypto/crypto.hpp"

namespace playproof {

// A payload begins with its length, in this many characters.
constexpr std::size_t kLengthField = 4;

struct Code {
  std::string word;   // The game, as written.
  std::string claim;  // The score, as written: "1234" or "NEG12".
  Bytes record;       // Without the bots' moves.
};

// In capitals, with O as 0, and I and L as 1, as Crockford's base32 reads them.
char fold_letter(char letter);
std::string fold_letters(std::string_view text);
// 0 to 31, or -1.
int base32_value(char letter);

// The length of the whole payload that begins so, unless that field is damaged.
std::optional<std::size_t> payload_length(std::string_view payload);

bool payload_is_intact(std::string_view payload);

// Whether the text begins with PP1- or PP2-, in either case; and whether it holds one in capitals.
bool is_code_start(std::string_view text);
bool has_code_start(std::string_view text);
// The same in either case, and where markup may hide the dash.
bool may_hold_code(std::string_view text);

std::string claim_text(Score score);
// These throw BadData.
std::string write_code(const Code& code);
Code read_code(std::string_view text);

}  // namespace playproof
