// A game in the page. It lives in its signed replay file alone, so a reload loses nothing.
#pragma once

#include <nlohmann/json.hpp>

#include "playproof/verify.hpp"
#include "tools/kit/view/catalogue.hpp"
#include "tools/kit/view/timeline.hpp"

namespace playproof::api {

// What the set-up form offers for each game.
nlohmann::json games_data(const Catalogue& catalogue, const Voice& voice);
// A line for each of the saved replay files, and the player's figures over them.
nlohmann::json my_games_data(const nlohmann::json& files, const Catalogue& catalogue,
                             const Voice& voice);

// Plays whichever file it is given. It keeps the last one's position, since to work a searching
// bot's moves out again would take longer at each turn. All of these throw Mistake.
class LocalTable {
 public:
  explicit LocalTable(const Catalogue& catalogue) : catalogue_(&catalogue) {}

  // These three return the signed replay file, once the bots have moved.
  std::string begin(std::string_view plan, const SecretKey& key, std::int64_t time);
  std::string play_again(const std::string& file, const SecretKey& key, std::int64_t time);
  std::string move(const std::string& file, Move move, const SecretKey& key, std::int64_t time);
  // The position as the seat to move may see it, and its moves; or the end.
  nlohmann::json turn(const std::string& file, const Voice& voice);

 private:
  void start(const Header& header);
  void open(const std::string& file);
  void play_bot();
  std::string after_bots(const SecretKey& key, std::int64_t time);

  const Catalogue* catalogue_;
  std::optional<Match> match_;
  std::vector<Played> played_;
  std::string file_;  // Of that position, or empty.
};

// The parts of a turn, for a game at a referee too: the table after `played`, and then either the
// choice of the seat to move or the end.
nlohmann::json table_data(const Look& look, const Timeline::Position& after,
                          std::span<const Played> played);
void add_choice(nlohmann::json& turn, const Look& look, const Timeline::Position& own,
                std::span<const Played> played, const View& view);
void add_end(nlohmann::json& turn, const Look& look, const Report& report,
             const Catalogue& catalogue);

}  // namespace playproof::api
