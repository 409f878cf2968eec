#pragma once

#include "engine/calc/cards.hpp"
#include "tools/games/look.hpp"

namespace playproof {

class CalcLook final : public Look {
 public:
  using Look::Look;

  std::string card(Card number) const override;
  std::string describe(Played played) const override;
  std::vector<std::string> table_lines(const Table& table) const override;
  std::vector<std::string> working(Timeline& game) const override;
  std::string hint(const View& view) const override;
  Move parse_move(std::string_view typed) const override;
  std::unique_ptr<View> view_of(const Table& table, std::size_t seat) const override;

  static calc::Pile pile_of(const Table& table, std::size_t seat);
};

}  // namespace playproof
