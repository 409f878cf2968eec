#pragma once

#include <string>

namespace playproof {

// Tries every way that there is, and returns a sentence on how it went.
std::string copy_to_clipboard(const std::string& text);

}  // namespace playproof
