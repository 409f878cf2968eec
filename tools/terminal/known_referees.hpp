// Where each event's referee was last reached, since no record holds an address.
#pragma once

#include <string>

#include "playproof/record.hpp"

namespace playproof {

// Throws CommandError.
void remember_referee(const EventId& event, const std::string& address);
// Empty if it is not known.
std::string address_of_referee(const EventId& event);

}  // namespace playproof
