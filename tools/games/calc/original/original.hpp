// What the original Calc program (0.9.0, by HJOW) writes. None of it is signed, so nothing in this
// folder can give `valid`. docs/input.md#the-original-calc describes the verdicts.
#pragma once

#include "tools/kit/scan/foreign_format.hpp"

namespace playproof::original {

// Its replays (.crex and .crep), and its codes, whose fields are joined by `||`.
const ForeignFormat& format();

}  // namespace playproof::original
