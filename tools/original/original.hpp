// What the original Calc program (0.9.0, by HJOW) writes. None of it is signed, so nothing in this
// folder can give `valid`. docs/original-calc.md describes the verdicts.
#pragma once

#include <string_view>

#include "libverify/record/reasons.hpp"

namespace playproof::original {

constexpr Reason kConsistentCode{"original-code", Verdict::kUnproven};
constexpr Reason kInconsistentCode{"original-mismatch", Verdict::kInvalid};
constexpr Reason kUnrecordedMove{"unrecorded-move", Verdict::kDamaged};

bool is_replay(std::string_view start_of_file);
// Reads a .crex or a .crep as plain data, and re-simulates it.
Report check_replay(std::string_view file);

}  // namespace playproof::original
