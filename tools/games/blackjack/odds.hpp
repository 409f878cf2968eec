// The expected gain of a round under the house rules, worked out over every card that can come.
#pragma once

#include <array>
#include <map>
#include <vector>

#include "engine/blackjack/view.hpp"

namespace playproof::blackjack {

// For one open card of the dealer's. Gains are in bets, with the best play afterwards.
// `double_loss` is what a doubled loss costs: 2, or less for a player who is short of chips.
class Odds {
 public:
  explicit Odds(Card dealer_card);

  double of_betting(Card first, double double_loss);
  // These two know that the dealer has no blackjack.
  double of_standing(const Hand& hand, double double_loss);
  double of_hitting(const Hand& hand, double double_loss);

 private:
  using Pack = std::array<std::uint8_t, 11>;  // How many cards are left, by their points.
  // One set of cards that the dealer may end with, the hidden one too.
  struct Draw {
    std::vector<std::uint8_t> points;
    Hand dealer;
    double orders = 0;  // In how many orders the dealer would take just these.
  };
  struct Chances {
    double win = 0;
    double loss = 0;
    double doubled_loss = 0;
  };

  void list_draws(const Hand& dealer, std::map<std::vector<std::uint8_t>, Draw>& found) const;
  Pack unseen_beside(const Hand& hand) const;
  double chance_of_no_blackjack(const Hand& hand) const;
  // The player draws as if the hidden card were still in the pack, which gives the same odds. So
  // these count a game in which it turns out to make a blackjack as a gain of 0.
  double standing(const Hand& hand, double double_loss);
  double hitting(const Hand& hand, double double_loss);
  double best(const Hand& hand, double double_loss);

  Card dealer_card_;
  std::vector<Draw> draws_;
  std::map<Pack, Chances> after_standing_;
  std::map<std::pair<Pack, double>, double> best_;
};

}  // namespace playproof::blackjack
