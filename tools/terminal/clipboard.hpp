#pragma once

#include <string>

#include "common/message.hpp"

namespace playproof {

// Tries every way that there is, and returns a sentence on how it went.
Message copy_to_clipboard(const std::string& text);

}  // namespace playproof
