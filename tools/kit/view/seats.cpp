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
  if (advice) lines.push_back(list_of({verbatim(" "), advice}, " "));
  return list_of(std::move(lines), "\n");
}

void MatchHost::catch_up(std::span<const Move> earlier) {
  match_.expect(earlier);
  for (const Move move : earlier) {
    const std::size_t seat = match_.game().turn();
    played_.push_back({seat, move});
    // A bot has to choose again, to bring its random stream to where it was.
    if (match_.bot_to_move()) {
      match_.play_bot();
      continue;
    }
    if (stand_ins_[seat] != nullptr) match_.ask(*stand_ins_[seat]);
    match_.play(move);
  }
  told_ = played_.size();
}

bool MatchHost::play_bot() {
  if (match_.game().over()) return false;
  const std::size_t seat = match_.game().turn();
  if (match_.bot_to_move()) {
    played_.push_back({seat, match_.play_bot()});
    after(played_.back());
    return true;
  }
  if (stand_ins_[seat] != nullptr) play(match_.ask(*stand_ins_[seat]));
  return stand_ins_[seat] != nullptr;
}

std::optional<GameHost::Turn> MatchHost::advance(std::vector<Played>& played) {
  while (play_bot()) {
  }
  for (; told_ < played_.size(); ++told_) played.push_back(played_[told_]);
  const Game& game = match_.game();
  if (game.over()) return std::nullopt;
  return Turn{game.turn(), game.table(game.turn()), &view()};
}

void MatchHost::play(Move move) {
  if (match_.game().over()) throw Mistake(msg("that game is over"));
  const std::size_t seat = match_.game().turn();
  if (!match_.play(move)) throw Mistake(view().why_illegal(move));
  played_.push_back({seat, move});
  after(played_.back());
}

std::optional<Forfeit> drive(GameHost& host, const std::vector<Chooser*>& choosers) {
  std::vector<std::size_t> present;
  for (std::size_t seat = 0; seat < choosers.size(); ++seat) {
    if (choosers[seat] == nullptr) continue;
    choosers[seat]->begin_game(host.rules(), host.header(), seat);
    present.push_back(seat);
  }
  std::optional<Forfeit> lost;
  for (std::vector<Played> played; !lost; played.clear()) {
    const auto turn = host.advance(played);
    for (const std::size_t seat : present)
      choosers[seat]->saw(as_seen_by(seat, played, host.rules()));
    if (!turn) break;
    try {
      const auto move = choosers.at(turn->seat)->choose(turn->seat, turn->table, *turn->view);
      if (!move) return std::nullopt;
      host.play(*move);
    } catch (const Forfeit& forfeit) {
      if (!host.hand_over(forfeit)) lost = forfeit;
    }
  }
  for (const std::size_t seat : present) choosers[seat]->end_game(host.end());
  return lost;
}

}  // namespace playproof
