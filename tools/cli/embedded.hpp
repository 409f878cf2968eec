#pragma once

#include <string_view>

namespace playproof {

// A file of the repository that the build put in the library, by its path from the top.
std::string_view help_template(std::string_view path);

// The page, and the script that runs rules in JavaScript; or "" for one that was not built in. Only
// the program `playproof` has both functions, and playproof_add_page() gives a program the first.
__attribute__((weak)) const char* builtin_page();
const char* builtin_runner();

}  // namespace playproof
