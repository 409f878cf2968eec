#pragma once

#include <string>

namespace playproof {

// A line for each built-in rule set and bot, with a hash over 10,000 seeded games. A build that
// gives the lines of tests/corpus/fingerprints.txt deals and plays as every release does.
std::string builtin_fingerprints();

}  // namespace playproof
