#pragma once

#include <memory>

#include "tools/kit/view/review.hpp"

namespace playproof {

// The look must outlive it.
std::unique_ptr<Coach> make_calc_coach(const Look& look);

}  // namespace playproof
