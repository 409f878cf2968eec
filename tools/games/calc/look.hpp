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
  bool stays_face_down(const Zone& zone) const override { return zone.name == "deck"; }
  std::string describe(Played played) const override;
  std::vector<std::string> table_lines(const Table& table) const override;
  std::vector<std::string> working(Timeline& game) const override;
  std::string hint(const View& view) const override;
  Move parse_move(std::string_view typed) const override;
};

}  // namespace playproof
