// Reading a View or a Table.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "playproof/game.hpp"

namespace playproof {

// The view of a seat that knows only its legal moves.
class ListedMoves final : public View {
 public:
  explicit ListedMoves(std::vector<Move> legal) : legal_(std::move(legal)) {}
  void legal_moves(MoveList& moves) const override {
    for (const Move move : legal_) moves.add(move);
  }

 private:
  std::vector<Move> legal_;
};

std::vector<Move> legal_moves(const View& view);
// Throws std::out_of_range for a table without it.
const Zone& zone_named(const std::vector<Zone>& zones, std::string_view name);
// Empty, or 0, for a table without it.
std::string fact(const Table& table, const std::string& name);
std::int64_t number_fact(const Table& table, const std::string& name);

}  // namespace playproof
