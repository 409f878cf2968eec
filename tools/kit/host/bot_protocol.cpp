#include "tools/kit/host/bot_protocol.hpp"

#include <algorithm>

#include "common/text.hpp"
#include "engine/core/words.hpp"
#include "libverify/json/json_writer.hpp"
#include "tools/kit/view/table_json.hpp"

namespace playproof {

std::string start_line(const Header& header, std::size_t seat) {
  JsonObject start;
  start.text("type", "start").text("rules", name_in_id(header.rules));
  start.json("options", json_options(header.options)).number("seat", seat + 1);
  start.json("names",
             json_list(header.seats, [](const Seat& each) { return json_text(each.name); }));
  return start.close() + '\n';
}

std::string turn_line(const Rules& rules, std::size_t seat, const Table& table, const View& view,
                      std::span<const Played> unseen) {
  JsonObject turn;
  turn.text("type", "turn").number("seat", seat + 1).json("view", table_json(table, rules));
  turn.json("legal", moves_json(legal_moves(view), rules));
  return turn.json("played", played_json(unseen, rules)).close() + '\n';
}

std::string end_line(const GameEnd& end, const Rules& rules) {
  JsonObject object;
  object.text("type", "end");
  object.json("scores", json_list(end.scores, [](Score score) { return cat('"', score, '"'); }));
  object.json("winners", json_list(end.winners, [](std::size_t seat) { return seat + 1; }));
  if (!rules.open_moves) object.json("played", played_json(end.played, rules));
  return object.close() + '\n';
}

Move parse_answer(std::string_view line, const Rules& rules, const View& view) {
  const std::string_view answer = trim(without_bom(line));
  const auto move = rules.moves.find(answer);
  if (!move) {
    throw Forfeit("illegal-move", msg("it answered {answer}, which is not a move; print one item "
                                      "of \"legal\" bare, and all else to standard error",
                                      in_quotes(answer)));
  }
  if (!std::ranges::binary_search(legal_moves(view), *move)) {
    throw Forfeit("illegal-move", msg("it answered {answer}, which is not in \"legal\": {rule}",
                                      answer, view.why_illegal(*move)));
  }
  return *move;
}

}  // namespace playproof
