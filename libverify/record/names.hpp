// Which texts may be a name or a phrase in a record.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "libverify/record/judgement.hpp"

namespace playproof {

constexpr std::size_t kMaxNameLength = 64;  // In code points; phrases have the same limit.

// What keeps the text from being one, or nothing. `subject` says whose it is: "a seat's name".
std::optional<Judgement> name_problem(std::string_view text, const Message& subject,
                                      std::size_t longest = kMaxNameLength);
// The same for one that is about to be signed, which must stay one under every later Unicode.
std::optional<Judgement> new_name_problem(std::string_view text, const Message& subject,
                                          std::size_t longest = kMaxNameLength);
bool is_name(std::string_view text);
// Throws name_problem() as BadData.
void check_name(std::string_view text, const Message& subject);
// What someone typed, trimmed and in NFC, to be shown or compared. Throws Mistake.
std::string read_name(std::string_view typed, const Message& subject = msg("the name"));
// The same, to be signed.
std::string make_name(std::string_view typed, const Message& subject = msg("the name"));

}  // namespace playproof
