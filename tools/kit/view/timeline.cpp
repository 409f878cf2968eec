#include "tools/kit/view/timeline.hpp"

#include <utility>

#include "libverify/record/deal.hpp"

namespace playproof {

Timeline::Timeline(Record record, const Rules& rules, std::optional<std::size_t> fault)
    : record_(std::move(record)), rules_(&rules) {
  if (record_.header.referee_key && !record_.ending) return;  // Its cards are still secret.
  try {
    restart();
    has_start_ = true;
    for (const Move move : record_.moves) {
      if (match_->game().over() || fault == moves_.size() + 1) break;
      const std::size_t seat = match_->game().turn();
      if (!match_->play(move)) break;
      moves_.push_back({seat, move});
    }
    can_go_on_ = moves_.size() == record_.moves.size() && !match_->game().over();
  } catch (const Dealer::BadDeck&) {
    // The verdict says so; the positions before that deck can still be shown.
    if (has_start_) restart();
  }
}

void Timeline::restart() {
  match_.emplace(*rules_, record_.header, opened_secret(record_));
}

bool Timeline::keeps_secrets() const {
  return record_.header.certified &&
         (can_go_on_ || !record_.ending || record_.ending->kind != Ending::Kind::kFinished);
}

void Timeline::go_to(std::size_t moves) {
  if (match_->record().moves.size() > moves) restart();
  for (std::size_t made = match_->record().moves.size(); made < moves; ++made) {
    match_->play(moves_.at(made).move);
  }
}

const View& Timeline::view_after(std::size_t moves) {
  go_to(moves);
  return match_->view();
}

Timeline::Position Timeline::after(std::size_t moves, std::size_t viewer) {
  go_to(moves);
  const Game& game = match_->game();
  return {game.table(viewer), game.over() ? std::nullopt : std::optional(game.turn()),
          match_->scores()};
}

std::vector<std::string> working_of(Timeline& game, const Look& look) {
  return look.working(game.moves().size(),
                      [&](std::size_t moves) { return game.after(moves, Table::kOnlooker).table; });
}

Message secrets_note() {
  return msg("This certified game is not finished, so it has no review and shows no hidden card.");
}

}  // namespace playproof
