#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace playproof {

// Sets the voice by --lang or else by the locale's variables, and returns the other arguments. It
// comes before they are parsed, since the help is in that language too. Throws CommandError.
std::vector<char*> choose_language(int argc, char** argv);

}  // namespace playproof
