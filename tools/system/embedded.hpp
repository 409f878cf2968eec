#pragma once

#include <string_view>

namespace playproof {

// A file of the repository that the build put in the program, by its path from the top.
std::string_view embedded_file(std::string_view path);

}  // namespace playproof
