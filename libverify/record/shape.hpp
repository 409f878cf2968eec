// Whether a record's parts fit each other and its rules, before anything is played or believed.
// Each of these throws BadData.
#pragma once

#include "libverify/record/judgement.hpp"
#include "playproof/record.hpp"

namespace playproof {

// How much of a digest of rules is shown, in hex. Nobody can make another file that shares so much.
constexpr std::size_t kShownDigest = 24;

// `name` is a Rules::id().
const Rules& find_rules(const Registry& games, std::string_view name);
// Whether that is why find_rules() throws, and what such a verdict means.
bool lacks_rules(std::string_view reason);
Message lacking_rules_words();
std::size_t most_moves(const Rules& rules);
// It has only what the rules fix for every game.
Header blank_header(const Rules& rules);
// The certified set-up, without its deal.
Header locked_header(const Rules& rules, const std::string& player_name, const PublicKey& key);
void check_setup(const Rules& rules, const Options& options, std::size_t seats);
void check_bot(const Rules& rules, std::string_view bot);
void check_header(const Header& header, const Rules& rules);
// All but the header, which Match checks.
void check_body(const Record& record, const Rules& rules);

// A bot that makes the record take seconds to replay, or nothing. It throws nothing.
std::string_view costly_bot_in(const Record& record, const Rules& rules);

}  // namespace playproof
