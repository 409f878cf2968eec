#include "tools/kit/view/timeline.hpp"

#include <utility>

#include "libverify/record/deal.hpp"
#include "libverify/record/shape.hpp"

namespace playproof {

namespace {

constexpr std::size_t kMovesBetweenMarks = 4096;

}  // namespace

Timeline::Timeline(Record record, const Rules& rules, std::optional<std::size_t> fault)
    : record_(std::move(record)), rules_(&rules) {
  if (record_.header.referee_key && !record_.ending) return;  // Its cards are still secret.
  check_header(record_.header, rules);
  try {
    restart();
    has_start_ = true;
    const auto moves = std::span(record_.moves)
                           .first(std::min(record_.moves.size(), fault.value_or(SIZE_MAX) - 1));
    for (; made_ < moves.size() && !game_->over(); ++made_) {
      if (made_ % kMovesBetweenMarks == 0) {
        marks_.push_back(game_->copy());
        game_->expect(moves.subspan(made_, std::min(moves.size() - made_, kMovesBetweenMarks)));
      }
      const std::size_t seat = game_->turn();
      if (moves[made_] >= rules.moves.size() || !game_->play(moves[made_])) break;
      moves_.push_back({seat, moves[made_]});
    }
    can_go_on_ = moves_.size() == record_.moves.size() && !game_->over();
  } catch (const Dealer::BadDeck&) {
    // The verdict says so; the positions before that deck can still be shown.
    if (has_start_) restart();
  }
}

void Timeline::restart() {
  game_ = dealt_game(*rules_, record_.header, derive_seed(record_.header, opened_secret(record_)));
  made_ = 0;
}

bool Timeline::keeps_secrets() const {
  // One seat at rules from a file has but one view.
  if (!rules_->pin.empty() && rules_->max_seats == 1) return false;
  return record_.header.certified &&
         (can_go_on_ || !record_.ending || record_.ending->kind != Ending::Kind::kFinished);
}

void Timeline::go_to(std::size_t moves) {
  const std::size_t mark = moves / kMovesBetweenMarks;
  const bool is_marked = mark < marks_.size() && marks_[mark] != nullptr;
  if (is_marked && (made_ > moves || made_ < mark * kMovesBetweenMarks)) {
    game_ = marks_[mark]->copy();
    made_ = mark * kMovesBetweenMarks;
  } else if (made_ > moves) {
    restart();
  }
  if (moves > moves_.size()) throw std::out_of_range("the game has no such move");
  game_->expect(std::span(record_.moves).subspan(made_, moves - made_));
  for (; made_ < moves; ++made_) game_->play(moves_[made_].move);
}

const View& Timeline::view_after(std::size_t moves) {
  go_to(moves);
  return game_->view();
}

Timeline::Position Timeline::after(std::size_t moves, std::size_t viewer) {
  go_to(moves);
  Position position{game_->table(viewer),
                    game_->over() ? std::nullopt : std::optional(game_->turn())};
  for (std::size_t seat = 0; seat < record_.header.seats.size(); ++seat)
    position.scores.push_back(game_->score(seat));
  return position;
}

std::vector<std::string> working_of(Timeline& game, const Look& look) {
  return look.working(game.moves().size(),
                      [&](std::size_t moves) { return game.after(moves, Table::kOnlooker).table; });
}

Message secrets_note() {
  return msg("This certified game is not finished, so it has no review and shows no hidden card.");
}

}  // namespace playproof
