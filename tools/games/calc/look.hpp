#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tools/kit/view/look.hpp"

namespace playproof {

class CalcLook final : public Look {
 public:
  using Look::Look;

  std::string card(Card number) const override;
  bool is_red(Card number) const override;
  std::string describe(Played played) const override;
  std::vector<std::string> table_lines(const Table& table) const override;
  std::vector<std::string> working(std::size_t moves, const TableAfter& table_after) const override;
  std::string hint(const View& view) const override;
  Picture picture(const Table& table, std::span<const Played> recent) const override;
  void take_back(Table& table, Played last) const override;
  std::vector<MoveOffer> offers(const Table& table, std::size_t seat,
                                const View& view) const override;
  Move parse_move(std::string_view typed) const override;

  // What that seat's pile would become if `seat` laid the card on it: "×5 here → 35".
  std::string preview(const Table& table, std::size_t seat, Card laid, std::size_t target) const;
};

}  // namespace playproof
