#include "tools/kit/view/seats.hpp"

#include <utility>

#include "common/text.hpp"
#include "libverify/record/ending_words.hpp"

namespace playproof {

Message Forfeit::account() const {
  std::vector<Message> lines{msg("{cause}: {what_happened}", cause_words(cause), message)};
  if (!last_errors.empty()) {
    for (const std::string_view line : split(last_errors, '\n'))
      lines.push_back(verbatim(cat("  | ", line)));
  }
  return list_of(std::move(lines), "\n");
}

std::optional<GameHost::Turn> MatchHost::advance(std::vector<Played>& played) {
  if (const auto chosen = std::exchange(last_chosen_, {})) played.push_back(*chosen);
  const Game& game = match_->game();
  while (match_->bot_to_move()) {
    const std::size_t seat = game.turn();
    played.push_back({seat, match_->play_bot()});
    after(played.back());
  }
  if (game.over()) return std::nullopt;
  return Turn{game.turn(), game.table(game.turn()), &match_->view()};
}

void MatchHost::play(Move move) {
  last_chosen_ = Played{match_->game().turn(), move};
  if (!match_->play(move)) throw std::logic_error("an illegal move was chosen");
  after(*last_chosen_);
}

std::optional<Forfeit> drive(GameHost& host, const std::vector<Chooser*>& choosers) {
  std::vector<Chooser*> present;
  for (std::size_t seat = 0; seat < choosers.size(); ++seat) {
    if (choosers[seat] == nullptr) continue;
    choosers[seat]->begin_game(host.rules(), host.header(), seat);
    present.push_back(choosers[seat]);
  }
  std::optional<Forfeit> lost;
  try {
    for (std::vector<Played> played;; played.clear()) {
      const auto turn = host.advance(played);
      for (Chooser* chooser : present) chooser->saw(played);
      if (!turn) break;
      const auto move = choosers.at(turn->seat)->choose(turn->seat, turn->table, *turn->view);
      if (!move) return std::nullopt;
      host.play(*move);
    }
  } catch (const Forfeit& forfeit) {
    lost = forfeit;
  }
  for (Chooser* chooser : present) chooser->end_game(host.scores(), host.winners());
  return lost;
}

}  // namespace playproof
