// What follows from a seat that a built-in bot took over: that seat is placed last.
#pragma once

#include "playproof/match.hpp"

namespace playproof {

// Null unless that seat was taken over.
const StandIn* stand_in_for(std::span<const StandIn> stand_ins, std::size_t seat);

// If only stand-ins won by the rules, the win passes to the highest score among the other seats.
std::vector<std::size_t> winners_of(const Match& match, std::span<const StandIn> stand_ins);

}  // namespace playproof
