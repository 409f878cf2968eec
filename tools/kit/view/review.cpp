#include "tools/kit/view/review.hpp"

#include <algorithm>

#include "tools/kit/view/catalogue.hpp"

namespace playproof {
namespace {

constexpr std::size_t kMostMarked = 3;

Message advice_on(const Review::Entry& entry, const Coach& coach) {
  const auto [best, loss, is_clear] = entry.weighing;
  const Message played = coach.move_name(entry.played.move);
  if (best == entry.played.move)
    return msg("Move {number}: {played}. No better move was found.", entry.number, played);
  return is_clear ? msg("Move {number}: {played}. Better: {best}, by {loss}.", entry.number, played,
                        coach.move_name(best), coach.loss_words(loss))
                  : msg("Move {number}: {played}. Perhaps better: {best}, by {loss}, which is "
                        "within the noise.",
                        entry.number, played, coach.move_name(best), coach.loss_words(loss));
}

void mark_worst(Review& review) {
  std::vector<Review::Entry*> clear;
  for (Review::Entry& entry : review.entries) {
    if (entry.weighing.is_clear) clear.push_back(&entry);
  }
  std::ranges::stable_sort(clear, std::greater(),
                           [](const Review::Entry* entry) { return entry->weighing.loss; });
  for (Review::Entry* entry : std::span(clear).first(std::min(clear.size(), kMostMarked))) {
    entry->is_marked = true;
    review.worst.push_back(entry->number);
  }
}

}  // namespace

const Review::Entry* Review::find(std::size_t number) const {
  const auto found = std::ranges::lower_bound(entries, number, std::less(), &Entry::number);
  return found != entries.end() && found->number == number ? &*found : nullptr;
}

Message Review::summary() const {
  if (worst.empty()) return msg("No move was clearly worse than the best.");
  return msg("The costliest moves, the worst first: {numbers}.", join(worst, ", "));
}

Message why_no_review(const Timeline& game, const Look& look) {
  if (!look.game().make_coach || !look.game().make_coach(look))
    return msg("There is no review for the rules {rules}.", look.rules().name);
  if (game.keeps_secrets()) return secrets_note();
  const auto is_bots = [&](Played played) {
    return look.header().seats[played.seat].kind == Seat::Kind::kBot;
  };
  return std::ranges::all_of(game.moves(), is_bots)
             ? msg("There is nothing to review: a review leaves out the built-in bots' moves.")
             : Message();
}

Review review_of(Timeline& game, const Look& look) {
  if (Message refusal = why_no_review(game, look)) throw Mistake(std::move(refusal));
  const std::unique_ptr<Coach> coach = look.game().make_coach(look);
  Review review{.method = coach->method()};
  for (std::size_t made = 0; made < game.moves().size(); ++made) {
    const Played played = game.moves()[made];
    if (look.header().seats[played.seat].kind == Seat::Kind::kBot) continue;
    const Table table = game.after(made, played.seat).table;
    const auto weighing = coach->weigh(game.view_after(made), table, played.move);
    // A coach may be anyone's, and reports look its advice up among the game's moves.
    if (weighing.best >= look.rules().moves.size())
      throw std::logic_error(cat("the coach of ", look.rules().name, " advised no move of it"));
    Review::Entry& entry = review.entries.emplace_back(Review::Entry{made + 1, played, weighing});
    entry.advice = advice_on(entry, *coach);
  }
  mark_worst(review);
  return review;
}

}  // namespace playproof
