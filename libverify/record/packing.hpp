// Moves in few bits, for games whose codes would otherwise be too long to post. docs/format.md
// gives the layout.
#pragma once

#include "libverify/record/bytes.hpp"

namespace playproof {

void pack_moves(ByteWriter& out, std::span<const Move> moves);
// Throws BadData. Like any reader of bytes, it lets a second spelling through.
std::vector<Move> unpack_moves(ByteReader& in);

}  // namespace playproof
