// Telling files apart by their content, so that each command can say which one reads it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "tools/kit/view/catalogue.hpp"

namespace playproof {

enum class FileKind : std::uint8_t {
  kText,
  kEmpty,
  kReplay,
  kReplayLines,  // One replay a line.
  kForeignReplay,
  kEventLog,
  kEventFile,
  kSeasonFile,
  kSecretKey,
  kPublicKey,
  kRoster,
  kDocument,  // Of an office program, or an archive.
};

struct FileType {
  FileKind kind = FileKind::kText;
  const ForeignFormat* format = nullptr;  // Of a foreign replay.

  bool operator==(FileKind other) const { return kind == other; }
};

// Whether this much of a longer file is enough for type_of().
bool shows_type(std::string_view start_of_file);
FileType type_of(std::string_view start_of_file, const Catalogue& catalogue);
// Whether text of the kind kText is JSON that was never meant as a replay.
bool is_others_json(std::string_view start_of_file);
// Whether the text begins with the manifest of a season's event.
bool begins_season_log(std::string_view text);
// Whether it is a manifest, or the page's file of manifests and receipts, as a member's client
// saved it. Only the name tells these from a log that has just begun.
bool is_kept_by_member(std::string_view path, std::string_view start_of_file);

// A log whose first line is lost or broken must still be audited, not passed over.
bool may_be_log(std::string_view name, std::string_view start_of_file, FileKind kind,
                bool is_in_folder);
// The same where codes and replay files are welcome too, so that less is taken for a log.
bool is_rather_log(std::string_view name, std::string_view start_of_file, FileKind kind);

// "NAME is an event log; `playproof audit` reads it".
Message what_it_is(const std::string& name, FileType type);

}  // namespace playproof
