// What the reports of every format share.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "common/message.hpp"
#include "playproof/verify.hpp"

namespace playproof {

// A row of titles, then the rows.
using Cells = std::vector<std::vector<std::string>>;

Message assurance_words(Assurance assurance);
// The end of a key's text, since its start is the ID, which anyone can copy.
std::string key_ending(const std::array<std::uint8_t, 32>& key);

}  // namespace playproof
