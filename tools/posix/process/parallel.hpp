#pragma once

#include "common/workers.hpp"

namespace playproof {

// The cores that this process may use.
std::size_t core_count();

// The caller's thread is one of the `count`. Only a few jobs wait at a time. Destroying it drops
// those, and waits for the ones that have begun.
std::unique_ptr<Workers> make_threads(std::size_t count);

}  // namespace playproof
