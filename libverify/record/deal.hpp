// From a header to the seed of its game.
#pragma once

#include <string_view>

#include "playproof/record.hpp"

namespace playproof {

// "decks", "keyed", "shared" or "committed".
std::string_view deal_name(const Deal& deal);

// A listed deal has a seed too, which only its bots use.
Seed derive_seed(const Header& header, const std::optional<SlotSecret>& secret);
decltype(KeyedDeal::seed_check) seed_check(const Seed& seed);
std::unique_ptr<Game> dealt_game(const Rules& rules, const Header& header, const Seed& seed);

Digest commit_to(const SlotSecret& secret);
// What a committed deal's ending opens.
std::optional<SlotSecret> opened_secret(const Record& record);

// It covers the key, so that nobody else can sign a record that names the event.
EventId event_id(const PublicKey& referee, const Digest& manifest);
std::optional<EventId> event_of(const Header& header);

// Equal for two records with the same deal and the same moves, whoever signed them.
Digest game_identity(const Record& record, const Seed& seed);

}  // namespace playproof
