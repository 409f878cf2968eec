// The object that both of the original's replay formats hold.
#pragma once

#include <string>
#include <vector>

#include "libverify/record/judgement.hpp"

namespace playproof::original {

struct SavedSeat {
  std::string name;
  bool ai = false;
  std::vector<Card> hand;
};

struct SavedMove {
  std::int64_t seat = 0;
  bool is_lay = false;
  std::int64_t target = 0;
  std::int64_t place_in_hand = 0;
  Card card = 0;
};

struct SavedGame {
  std::vector<SavedSeat> seats;
  std::vector<Card> deck;
  std::vector<SavedMove> moves;
  std::vector<Score> scores;  // A .crex loses them.
};

// These throw BadData.
SavedGame read_crex(std::string_view file);
SavedGame read_crep(std::string_view file);
Card card_of(char32_t sign, std::int64_t number);
[[noreturn]] void refuse(const Message& problem);

}  // namespace playproof::original
