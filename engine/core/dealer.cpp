#include <algorithm>
#include <numeric>
#include <utility>

#include "common/message.hpp"
#include "playproof/game.hpp"

namespace playproof {
namespace {

struct WordedBadDeck : Dealer::BadDeck, Worded {
  WordedBadDeck(Message words, bool is_missing)
      : BadDeck(words.english(), is_missing), Worded{std::move(words)} {}
};

template <typename Item>
void shuffle_from_the_end(std::span<Item> items, Random& random) {
  for (std::size_t left = items.size(); left > 1; --left) {
    std::swap(items[left - 1], items[random.below(left)]);
  }
}

std::vector<std::size_t> listed_order(std::size_t seats) {
  std::vector<std::size_t> order(seats);
  std::iota(order.begin(), order.end(), 0);
  return order;
}

}  // namespace

void fisher_yates(std::span<Card> cards, Random& random) {
  shuffle_from_the_end(cards, random);
}

Dealer::Dealer(const Seed& seed, std::size_t seats, bool shuffle_order)
    : seed_(seed), turn_order_(listed_order(seats)) {
  if (shuffle_order) {
    Random random(seed, Random::Purpose::kTurnOrder, 0);
    shuffle_from_the_end(std::span(turn_order_), random);
  }
}

Dealer::Dealer(std::vector<std::vector<Card>> listed_decks, std::size_t seats)
    : listed_decks_(std::move(listed_decks)), turn_order_(listed_order(seats)) {}

Random& Dealer::random() {
  if (!seed_)
    throw WordedBadDeck(msg("the game needs random numbers, but the deal only lists decks"), true);
  return random_ ? *random_ : random_.emplace(*seed_, Random::Purpose::kDraw, 0);
}

void Dealer::shuffle(std::span<Card> pack, Shuffle method) {
  const std::uint32_t index = shuffles_++;
  if (seed_) {
    Random random(*seed_, Random::Purpose::kShuffle, index);
    method(pack, random);
    return;
  }
  if (index >= listed_decks_.size()) {
    throw WordedBadDeck(plural("the game needs deck {number}, but the deal lists {count} deck",
                               "the game needs deck {number}, but the deal lists {count} decks",
                               listed_decks_.size(), index + 1),
                        true);
  }
  const std::vector<Card>& deck = listed_decks_[index];
  if (deck.size() != pack.size()) {
    throw WordedBadDeck(plural("deck {number} has {count} card, not {expected}",
                               "deck {number} has {count} cards, not {expected}", deck.size(),
                               index + 1, pack.size()),
                        false);
  }
  std::array<int, 256> copies_left{};
  for (const Card card : pack) ++copies_left[card];
  for (std::size_t place = 0; place < deck.size(); ++place) {
    if (--copies_left[deck[place]] < 0) {
      throw WordedBadDeck(
          msg("card {place} of deck {deck} is one copy too many", place + 1, index + 1), false);
    }
  }
  std::ranges::copy(deck, pack.begin());
}

}  // namespace playproof
