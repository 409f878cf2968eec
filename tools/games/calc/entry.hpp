#pragma once

#include "tools/kit/view/catalogue.hpp"

namespace playproof {

GameEntry calc_entry();

}  // namespace playproof
