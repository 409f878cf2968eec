#include "tools/games/calc/coach.hpp"

#include <cmath>

#include "engine/calc/search.hpp"
#include "libverify/event/standings.hpp"

namespace playproof {
namespace {

class CalcCoach final : public Coach {
 public:
  explicit CalcCoach(const Look& look) : look_(&look) {}

  // The move that won a search won partly by luck, so its lead is measured on fresh deals.
  Weighing weigh(const View& view, const Table& /*table*/, Move played) override {
    constexpr int kDeals = 2000;
    constexpr double kStandardErrors = 3;
    const auto& seat = static_cast<const calc::SeatView&>(view);
    const Move best = calc::best_of(seat, random_, 4 * calc::kSearchBudget);
    int gained = 0;
    int differing = 0;
    for (int deal = 0; deal < kDeals && best != played; ++deal) {
      const calc::Position position = calc::imagine(seat, random_);
      const bool best_wins = calc::play_out(position, best).won;
      if (best_wins == calc::play_out(position, played).won) continue;
      gained += best_wins ? 1 : -1;
      ++differing;
    }
    if (gained <= 0) return {played};
    return {best, static_cast<double>(gained) / kDeals,
            gained > kStandardErrors * std::sqrt(differing)};
  }

  Wording move_name(Move move) const override {
    if (move == calc::kDraw) return msg("Draw a card");
    return msg("{card} on pile {number}", look_->card(calc::card_laid(move)),
               calc::target_of(move) + 1);
  }

  Wording loss_words(double loss) const override {
    return msg("about {percent}% in the chance to win", decimal(100 * loss, 1));
  }

  Wording method() const override {
    return msg(
        "These figures are estimates, from many deals of the cards that the player could not see. "
        "They assume that the rivals play as greedy-1, and that the player goes on by a simple "
        "plan. Nothing within their noise is marked.");
  }

 private:
  const Look* look_;
  Random random_{Seed{}, Random::Purpose::kBot, 0};  // Not the game's, which dealt its cards.
};

}  // namespace

std::unique_ptr<Coach> make_calc_coach(const Look& look) {
  if (look.rules().name != "calc-1") return nullptr;  // Its search knows no other rules.
  return std::make_unique<CalcCoach>(look);
}

}  // namespace playproof
