// Rosters: `NAME PUBLIC-KEY` lines, or the same as a spreadsheet exports it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "common/message.hpp"
#include "playproof/verify.hpp"

namespace playproof {

struct RosterFile {
  Roster roster;
  std::vector<Message> warnings;
};

struct RosterUse {
  std::string_view assumed_encoding;  // As Decoder::assumed() gives it.
  bool to_be_signed = false;          // Whether the names go into a manifest.
};

// Throws Mistake, naming the file and the line.
RosterFile parse_roster(std::string_view text, const std::string& file, RosterUse use = {});
bool looks_like_roster(std::string_view text);

}  // namespace playproof
