#include "tools/games/blackjack/odds.hpp"

namespace playproof::blackjack {
namespace {

constexpr int kMostPoints = 10;

Hand with_points(Hand hand, int points) {
  hand.add(static_cast<Card>(points - 1));
  return hand;
}

// With the dealer's open card, these are all that have been seen.
double unseen_count(const Hand& hand) {
  return static_cast<double>(51 - hand.size());
}

}  // namespace

Odds::Odds(Card dealer_card) : dealer_card_(dealer_card) {
  Hand dealer;
  dealer.add(dealer_card);
  std::map<std::vector<std::uint8_t>, Draw> found;
  list_draws(dealer, found);
  for (auto& [points, draw] : found) draws_.push_back(std::move(draw));
}

void Odds::list_draws(const Hand& dealer, std::map<std::vector<std::uint8_t>, Draw>& found) const {
  if (dealer.is_blackjack()) return;
  if (dealer.total() < 17 && dealer.size() < Hand::kMost) {
    for (int points = 1; points <= kMostPoints; ++points)
      list_draws(with_points(dealer, points), found);
    return;
  }
  std::vector<std::uint8_t> points;
  for (const Card card : dealer.cards().subspan(1))
    points.push_back(static_cast<std::uint8_t>(points_of(card)));
  std::ranges::sort(points);
  ++found.try_emplace(points, Draw{points, dealer}).first->second.orders;
}

Odds::Pack Odds::unseen_beside(const Hand& hand) const {
  Pack pack{0, 4, 4, 4, 4, 4, 4, 4, 4, 4, 16};
  --pack[points_of(dealer_card_)];
  for (const Card card : hand.cards()) --pack[points_of(card)];
  return pack;
}

double Odds::chance_of_no_blackjack(const Hand& hand) const {
  const int open = points_of(dealer_card_);
  if (open != 1 && open != kMostPoints) return 1;
  return 1 - unseen_beside(hand)[11 - open] / unseen_count(hand);
}

double Odds::standing(const Hand& hand, double double_loss) {
  const Pack unseen = unseen_beside(hand);
  const auto [known, is_new] = after_standing_.try_emplace(unseen);
  Chances& chances = known->second;
  for (const Draw& draw : std::span(draws_).first(is_new ? draws_.size() : 0)) {
    Pack left = unseen;
    double ways = draw.orders;
    double all_ways = 1;
    double cards_left = unseen_count(hand);
    for (const std::uint8_t points : draw.points) {
      ways *= left[points] > 0 ? left[points]-- : 0;
      all_ways *= cards_left--;
    }
    const int total = draw.dealer.total();
    if (total > 21 || total < hand.total()) {
      chances.win += ways / all_ways;
    } else if (total > hand.total()) {
      (draw.dealer.size() >= 5 ? chances.doubled_loss : chances.loss) += ways / all_ways;
    }
  }
  return chances.win * (hand.size() >= 5 ? 2 : 1) - chances.loss -
         chances.doubled_loss * double_loss;
}

double Odds::hitting(const Hand& hand, double double_loss) {
  const Pack unseen = unseen_beside(hand);
  double gain = 0;
  for (int points = 1; points <= kMostPoints; ++points) {
    if (unseen[points] > 0) gain += unseen[points] * best(with_points(hand, points), double_loss);
  }
  return gain / unseen_count(hand);
}

double Odds::best(const Hand& hand, double double_loss) {
  if (hand.total() > 21) return -chance_of_no_blackjack(hand);
  if (hand.is_blackjack()) return 2 * chance_of_no_blackjack(hand);
  const std::pair key(unseen_beside(hand), double_loss);
  if (const auto known = best_.find(key); known != best_.end()) return known->second;
  const double stood = standing(hand, double_loss);
  const double gain =
      hand.size() == Hand::kMost ? stood : std::max(stood, hitting(hand, double_loss));
  return best_[key] = gain;
}

double Odds::of_betting(Card first, double double_loss) {
  Hand hand;
  hand.add(first);
  const Pack unseen = unseen_beside(hand);
  double to_blackjacks = 0;
  for (int points = 1; points <= kMostPoints; ++points) {
    const Hand dealt = with_points(hand, points);
    if (!dealt.is_blackjack())
      to_blackjacks += unseen[points] * (1 - chance_of_no_blackjack(dealt));
  }
  return hitting(hand, double_loss) - double_loss * to_blackjacks / unseen_count(hand);
}

double Odds::of_standing(const Hand& hand, double double_loss) {
  return standing(hand, double_loss) / chance_of_no_blackjack(hand);
}

double Odds::of_hitting(const Hand& hand, double double_loss) {
  return hitting(hand, double_loss) / chance_of_no_blackjack(hand);
}

}  // namespace playproof::blackjack
