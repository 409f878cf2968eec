// A game on this machine, signed and saved after every move.
#pragma once

#include <vector>

#include "playproof/match.hpp"
#include "tools/play/frontend.hpp"
#include "tools/play/game_plan.hpp"
#include "tools/play/saver.hpp"

namespace playproof {

// Goes on from wherever `record` stands. `drivers` has one entry for each seat that is not a
// built-in bot, in order.
Outcome play_locally(const Record& record, const std::vector<Driver>& drivers, const SecretKey& key,
                     Saver& saver, Frontend& frontend);

// The drivers that play_locally() needs for a plan.
std::vector<Driver> drivers_of(const GamePlan& plan);

// The unfinished game in a file, if `key` signed it. Throws Failure.
Record load_unfinished(const std::string& path, const PublicKey& key, bool refereed);

}  // namespace playproof
