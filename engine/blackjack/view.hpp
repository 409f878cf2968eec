// Blackjack's cards and moves as numbers, and what the player knows.
#pragma once

#include <algorithm>

#include "playproof/game.hpp"

namespace playproof::blackjack {

constexpr int kStartingChips = 20;
constexpr int kLargestBet = 10;

constexpr Move bet(int chips) {
  return static_cast<Move>(chips - 1);
}
constexpr Move kLeave = kLargestBet;
constexpr Move kHit = kLeave + 1;
constexpr Move kStand = kLeave + 2;

// An ace counts 1 here.
constexpr int points_of(Card card) {
  return std::min(card % 13 + 1, 10);
}

class Hand {
 public:
  static constexpr std::size_t kMost = 7;

  void add(Card card) {
    cards_.at(size_++) = card;
    low_total_ += points_of(card);
    has_ace_ = has_ace_ || points_of(card) == 1;
  }
  std::span<const Card> cards() const { return std::span(cards_).first(size_); }
  std::size_t size() const { return size_; }

  // Whether an ace is counting as 11.
  bool soft() const { return has_ace_ && low_total_ + 10 <= 21; }
  int total() const { return low_total_ + (soft() ? 10 : 0); }
  bool is_blackjack() const { return size_ == 2 && total() == 21; }

 private:
  std::array<Card, kMost> cards_{};
  std::size_t size_ = 0;
  int low_total_ = 0;
  bool has_ace_ = false;
};

class SeatView final : public View {
 public:
  Hand hand;
  Card dealer_card = 0;
  std::int64_t chips = kStartingChips;
  int stake = 0;  // 0 until the bet is placed.

  bool allows(Move move) const;
  void legal_moves(MoveList& moves) const override;
  Wording why_illegal(Move move) const override;
};

// These read a table, and throw std::out_of_range for one that blackjack cannot have.
Hand hand_of(const Zone& zone);
std::unique_ptr<View> view_of(const Table& table, std::size_t seat);

// `basic-1`; docs/blackjack.md defines it.
Move basic_move(const SeatView& view);

}  // namespace playproof::blackjack
