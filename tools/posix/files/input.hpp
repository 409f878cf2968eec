// Fetches the files that an Intake asks for. All of these throw CommandError.
#pragma once

#include "tools/kit/app/intake.hpp"

namespace playproof {

// Runs it to its end. "-" is standard input, and no file is read past `most_bytes`.
void fetch_for(Intake& intake, std::size_t most_bytes = SIZE_MAX);
void fetch_for(Intake::Order order, std::size_t most_bytes = SIZE_MAX);

// As much of a file's text as type_of() needs.
std::string read_start(const std::string& path);
// As they are, and no more than that many.
std::string read_bytes(const std::string& path, std::size_t most);
// All of a file that must be small: a key, a roster, an event file.
std::string read_small_file(const std::string& path, const std::string& encoding = {});

}  // namespace playproof
