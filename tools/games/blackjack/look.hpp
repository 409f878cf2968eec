#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tools/kit/view/look.hpp"

namespace playproof {

class BlackjackLook final : public Look {
 public:
  using Look::Look;

  std::string card(Card number) const override;
  bool is_red(Card number) const override;
  std::string describe(Played played) const override;
  std::vector<std::string> table_lines(const Table& table) const override;
  std::vector<std::string> facts(const Table& table) const override;
  Score score(const Table& table, std::size_t seat) const override;
  std::string news(const Table& after) const override;
  std::vector<std::string> working(std::size_t moves, const TableAfter& table_after) const override;
  std::string hint(const View& view) const override;
  Picture picture(const Table& table, std::span<const Played> recent) const override;
  std::vector<MoveOffer> offers(const Table& table, std::size_t seat,
                                const View& view) const override;
  Move parse_move(std::string_view typed) const override;

  static Message move_name(Move move);
  // "Round 3 of 20".
  Message round_text(const std::string& round) const;
  // Who won the round that just ended, why, and how much.
  static Message verdict_on_round(const Table& after);
};

}  // namespace playproof
