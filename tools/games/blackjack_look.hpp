#pragma once

#include "tools/games/look.hpp"

namespace playproof {

class BlackjackLook final : public Look {
 public:
  using Look::Look;

  std::string card(Card number) const override;
  std::string describe(Played played) const override;
  std::vector<std::string> table_lines(const Table& table) const override;
  std::string news(const Table& after) const override;
  std::vector<std::string> working(Timeline& game) const override;
  std::string hint(const View& view) const override;
  Move parse_move(std::string_view typed) const override;
  std::unique_ptr<View> view_of(const Table& table, std::size_t seat) const override;

  // "Round 3 of 20".
  std::string round_text(const std::string& round) const;
  // Who won the round that just ended, why, and how much.
  static std::string verdict_on_round(const Table& after);
};

}  // namespace playproof
