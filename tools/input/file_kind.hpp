// Telling files apart by their content, so that each command can say which one reads it.
#pragma once

#include <string>

#include "tools/input/input.hpp"

namespace playproof {

enum class FileKind : std::uint8_t {
  kText,
  kEmpty,
  kReplay,
  kReplayLines,  // One replay a line.
  kOriginalReplay,
  kEventLog,
  kEventFile,
  kSecretKey,
  kPublicKey,
  kRoster,
  kDocument,  // Of an office program, or an archive.
};

FileKind kind_of(std::string_view start_of_file);
FileKind kind_of(Input& input);

// "NAME is an event log; `playproof audit` reads it".
std::string what_it_is(const std::string& name, FileKind kind);

}  // namespace playproof
