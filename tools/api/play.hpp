// A game in the page. It lives in its signed replay file alone, so a reload loses nothing.
#pragma once

#include <nlohmann/json.hpp>

#include "tools/kit/app/play.hpp"
#include "tools/kit/report/page_data.hpp"

namespace playproof::api {

// What the set-up form offers for each game.
nlohmann::json games_data(const Catalogue& catalogue, const Voice& voice);
// A line for each of the saved replay files, and the player's figures over them.
nlohmann::json my_games_data(const nlohmann::json& files, const Catalogue& catalogue,
                             const Voice& voice);

// The page's private requests for a local game. KEY is the text of a secret key file, FILE that of
// a signed replay file, and TIME is in seconds since 1970.
//
//   {"ask": "table-begin", "plan": PLAN, "key": KEY, "time": TIME}   PLAN is in plan_json.hpp
//   {"ask": "table-again", "file": FILE, "key": KEY, "time": TIME}   the same set-up once more
//   {"ask": "table-move",  "file": FILE, "key": KEY, "time": TIME, "move": an offer's number}
//
// The bots then move, and each answers {"file": FILE, "steps": [STEP]}. There is a STEP for each
// move that the request brought about, the person's own included:
//
//   {"seat": from 0, "words": the move in words, "after": POSITION}
//
// A POSITION is a position_data() as an onlooker sees it, with the scores.
//
// In real time, "table-move" has "moves" in place of "move": every tick since FILE. "table-tick"
// takes the same, needs no key, and answers only the POSITION.
//
//   {"ask": "table-turn", "file": FILE}   answers a TURN:
//
//   game       a game_data()
//   certified  true or false            people     how many seats are people's
//   recent     the last round in words  after      the POSITION now
//
// While the game is on, it also has `own`, the position as the seat to move sees it, and `offers`,
// each {"move", "label", "problem", "key"?, "card"?, "target"?}; a legal one has an empty
// `problem`. At the end it has `ending`, an ending_data(); `code`, which may be empty; `noCode`,
// the words for that case; `reviewable`; and perhaps `scale`, how rare such a win is.
class LocalTable {
 public:
  explicit LocalTable(PageStyle style) : style_(std::move(style)) {}

  // Throws Mistake.
  nlohmann::json answer(std::string_view ask, const nlohmann::json& request);

 private:
  void take_up(const std::string& file, const std::vector<Move>& ticks);
  nlohmann::json turn();

  PageStyle style_;
  // The last file's game is kept, since to work a searching bot's moves out again would take
  // longer at each turn.
  std::optional<app::Play> game_;
  std::string file_;         // Of that game, or empty.
  std::vector<Move> ticks_;  // That it has made since that file.
};

nlohmann::json step_data(const Look& look, const Timeline::Position& after, Played played);
// The parts of a turn, for a game at a referee too: the table after `played`, and then either the
// choice of the seat to move or the end.
nlohmann::json table_data(const Look& look, const Timeline::Position& after,
                          std::span<const Played> played);
void add_choice(nlohmann::json& turn, const Look& look, const Timeline::Position& own,
                std::span<const Played> played, const View& view);
void add_end(nlohmann::json& turn, const Look& look, const Report& report,
             const Catalogue& catalogue);

}  // namespace playproof::api
