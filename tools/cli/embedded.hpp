#pragma once

#include <string_view>

namespace playproof {

// A file of the repository that the build put in the library, by its path from the top.
std::string_view help_template(std::string_view path);

// The page, or "" if it was not built in. Only the program `playproof` has this function.
const char* builtin_page();

}  // namespace playproof
