#include "tools/games/blackjack/coach.hpp"

#include "libverify/event/standings.hpp"
#include "tools/games/blackjack/look.hpp"
#include "tools/games/blackjack/odds.hpp"

namespace playproof {
namespace {

class BlackjackCoach final : public Coach {
 public:
  explicit BlackjackCoach(const Look& look) : look_(&look) {}

  Weighing weigh(const View& view, const Table& table, Move played) override {
    constexpr double kRoundingError = 1e-9;
    const auto& seat = static_cast<const blackjack::SeatView&>(view);
    const double of_played = expected_chips(seat, played);
    Weighing weighing{played};
    for (const Move move : legal_moves(seat)) {
      // To leave is also to give up the later rounds, which are not weighed.
      if (move == blackjack::kLeave && !is_last_round(table)) continue;
      const double loss = expected_chips(seat, move) - of_played;
      if (loss > weighing.loss + kRoundingError) weighing = {move, loss, true};
    }
    return weighing;
  }

  Wording move_name(Move move) const override { return BlackjackLook::move_name(move); }

  Wording loss_words(double loss) const override {
    return msg("{chips} expected chips", decimal(loss, 3));
  }

  Wording method() const override {
    return msg(
        "These are the expected chips of each round alone, worked out for these house rules and a "
        "fair shuffle. So leaving is advised only in the last round. A bet that gains the most on "
        "average need not give the best chance to win.");
  }

 private:
  bool is_last_round(const Table& table) const {
    const Options& options = look_->header().options;
    const auto limit = options.find("rounds");
    return limit != options.end() && limit->second == OptionValue(number_fact(table, "round"));
  }

  double expected_chips(const blackjack::SeatView& seat, Move move) {
    if (move == blackjack::kLeave) return 0;
    blackjack::Odds& odds =
        odds_.try_emplace(blackjack::points_of(seat.dealer_card), seat.dealer_card).first->second;
    const double stake = move < blackjack::kLeave ? move + 1 : seat.stake;
    const double double_loss = std::min(2.0, static_cast<double>(seat.chips) / stake);
    if (move < blackjack::kLeave) return stake * odds.of_betting(seat.hand.cards()[0], double_loss);
    return stake * (move == blackjack::kHit ? odds.of_hitting(seat.hand, double_loss)
                                            : odds.of_standing(seat.hand, double_loss));
  }

  const Look* look_;
  std::map<int, blackjack::Odds> odds_;  // By the points of the dealer's open card.
};

}  // namespace

std::unique_ptr<Coach> make_blackjack_coach(const Look& look) {
  return std::make_unique<BlackjackCoach>(look);
}

}  // namespace playproof
