// Seeded games and keys for the tests.
#pragma once

#include <gmock/gmock.h>

#include <functional>
#include <string>
#include <vector>

#include "common/cat.hpp"
#include "playproof/match.hpp"
#include "playproof/verify.hpp"

namespace playproof::test {

using ::testing::HasSubstr;
using ::testing::Not;

constexpr std::int64_t kNoon = 1'798'200'000;  // 2026-12-25T12:00:00Z

Seed seed_of(std::uint64_t number);
Nonce nonce_of(std::uint64_t number);
SecretKey key_of(std::uint64_t number);
const Rules& rules(std::string_view name = "calc-1");
Move move_named(std::string_view name, std::string_view rules_name = "calc-1");

// The strongest of the bots that are quick.
Bot usual_bot(const Rules& rules);
// Plays to the end, with that bot choosing for every seat that is not a bot.
void play_out(Match& match);
Record sealed(Record record, const SecretKey& key);
Record play_and_seal(const Header& header, const SecretKey& key);
Header certified(std::uint64_t number, const SecretKey& key, std::string_view rules_name = "calc-1",
                 std::string_view name = "민지");
// The first certified game from `number` on that the player wins, or loses.
Record certified_game(bool won, const SecretKey& key, std::uint64_t number = 0,
                      std::string_view rules_name = "calc-1", std::string_view name = "민지");

// An unsigned game whose decks begin with these cards, such as "+2 x5", and go on in pack order.
Header listed(std::string_view rules_name, std::size_t seats, const std::vector<std::string>& tops,
              const Options& options = {});
// Plays moves such as "draw x5@2", and fails the test if one is refused.
void play_moves(Match& match, std::string_view moves);

Report check(const Record& record, const Policy& policy = {});
std::string file_of(const Record& record);
std::string code_of(const Record& record);
// Spells any record as a code, as a cheat's own tool would.
std::string forge_code(Record record);
// "invalid wrong-score".
std::string verdict_of(const Report& report);

}  // namespace playproof::test
