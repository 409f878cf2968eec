#pragma once

#include <string_view>

#include "playproof/verify.hpp"

namespace playproof::original {

bool is_replay(std::string_view start_of_file);
// Reads a .crex or a .crep as plain data, and plays it again under `calc-original-1`.
Report check_replay(std::string_view file, const Registry& games);

}  // namespace playproof::original
