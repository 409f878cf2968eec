// A game in the page. It lives in its signed replay file alone, so a reload loses nothing.
#pragma once

#include <nlohmann/json.hpp>

#include "playproof/verify.hpp"
#include "tools/kit/view/catalogue.hpp"
#include "tools/kit/view/timeline.hpp"

namespace playproof::web {

// What the set-up form offers for each game.
nlohmann::json games_data(const Catalogue& catalogue, const Voice& voice);

// These two return the signed replay file, once the bots have moved. They throw Mistake.
std::string begin_game(const nlohmann::json& plan, const SecretKey& key, std::int64_t time,
                       const Catalogue& catalogue);
std::string make_move(std::string_view file, Move move, const SecretKey& key, std::int64_t time,
                      const Catalogue& catalogue);

// The parts of a turn, for a game at a referee too: the table after `played`, and then either the
// choice of the seat to move or the end.
nlohmann::json table_data(const Look& look, const Timeline::Position& after,
                          std::span<const Played> played);
void add_choice(nlohmann::json& turn, const Look& look, const Timeline::Position& own,
                std::span<const Played> played, const View& view);
void add_end(nlohmann::json& turn, const Look& look, const Report& report, const Registry& games);

// The position as the seat to move may see it, and its moves; or the end.
nlohmann::json turn_data(std::string_view file, const Catalogue& catalogue, const Voice& voice);
// One line for the list of saved games.
std::string saved_game_words(std::string_view file, const Catalogue& catalogue, const Voice& voice);

}  // namespace playproof::web
