// A table as programs, remote players and pages get it.
#pragma once

#include "libverify/json/json.hpp"
#include "tools/kit/view/look.hpp"

namespace playproof {

std::string table_json(const Table& table, const Rules& rules);
std::string moves_json(std::span<const Move> moves, const Rules& rules);
std::string played_json(std::span<const Played> moves, const Rules& rules);

// These throw BadData.
Table read_table(const Json& json, const Rules& rules);
// As the first seat is told them.
std::vector<Played> read_played(const Json& json, const Rules& rules, std::size_t seats);
Move read_move(const Json& json, const Rules& rules);

}  // namespace playproof
