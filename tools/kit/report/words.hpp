// What the reports of every format share.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "common/message.hpp"
#include "playproof/verify.hpp"
#include "tools/kit/view/look.hpp"

namespace playproof {

// In place of a reason, for a file that could not be audited at all.
constexpr std::string_view kNotRead = "not-read";

// A row of titles, then the rows.
using Cells = std::vector<std::vector<std::string>>;

Message assurance_words(Assurance assurance);
// The same, but a game that a referee or an organiser signed is not called self-signed.
Message assurance_words(const Report& report);
// Labels and words for who signed an attributed report.
std::vector<std::pair<Message, Message>> signer_fields(const Report& report);
Message score_words(const Report& report);
Message game_words(const Report& report);
// The whole key, and its end as the part to compare.
Message blamed_key(const PublicKey& key);
Message replaced_note();

// Whether the report's move only shows where the game stops making sense. Under a failed signature
// an earlier move may have been edited into another legal one.
bool only_stops_at_move(const Report& report);
// What the report's move means, for a replay that shows the moves before it.
Message move_words(const Report& report);

}  // namespace playproof
