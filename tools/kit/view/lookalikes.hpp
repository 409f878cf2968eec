// Names and phrases that differ, but that a reader cannot tell apart. This is for warnings only:
// no verdict depends on it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "common/message.hpp"

namespace playproof {

// The same for texts that look the same. It folds invisible characters, spaces, wide and styled
// letters, and the Cyrillic and Greek letters that are drawn as Latin ones.
std::string looks_of(std::string_view text);
// The same, whatever the case of its letters.
std::string caseless_looks_of(std::string_view text);
// The text in quotes, and the characters in it that are not what they seem.
Message spelled_out(std::string_view text);
// A warning for each name that looks like an earlier one.
std::vector<Message> lookalike_names(const std::vector<std::string>& names);

}  // namespace playproof
