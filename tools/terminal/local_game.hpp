// A game on this machine, signed and saved as it goes.
#pragma once

#include <vector>

#include "tools/kit/app/play.hpp"
#include "tools/terminal/playing.hpp"

namespace playproof {

// The arguments are those of an app::Play.
Outcome play_locally(const Record& record, const std::vector<Driver>& drivers, const Playing& with);

}  // namespace playproof
