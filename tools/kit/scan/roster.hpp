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
  std::vector<std::string> without_key;
};

struct RosterUse {
  bool to_be_signed = false;   // Whether the names go into a manifest.
  bool keys_optional = false;  // As for a season, whose members may be invited.
};

// Throws Mistake, naming the file and the line.
RosterFile parse_roster(std::string_view text, const std::string& file, RosterUse use = {});
bool looks_like_roster(std::string_view text);

}  // namespace playproof
