#include "tools/input/file_kind.hpp"

#include "engine/core/cat.hpp"
#include "libverify/record/limits.hpp"
#include "libverify/record/text.hpp"
#include "tools/input/roster.hpp"
#include "tools/original/original.hpp"

namespace playproof {
namespace {

// What follows the first use of a JSON key. The text need not be whole or well formed.
std::optional<std::string_view> after_key(std::string_view text, std::string_view key) {
  const std::string spelled = cat('"', key, '"');
  for (std::size_t at = text.find(spelled); at != std::string_view::npos;
       at = text.find(spelled, at + 1)) {
    const std::string_view rest = trim(text.substr(at + spelled.size(), 200));
    if (rest.starts_with(':')) return trim(rest.substr(1));
  }
  return std::nullopt;
}

FileKind kind_of_json(std::string_view text) {
  if (!after_key(text, "playproof")) {
    const bool is_event = after_key(text, "rules") && after_key(text, "name") &&
                          !after_key(text, "moves") && text.find("PP1-") == std::string_view::npos;
    return is_event ? FileKind::kEventFile : FileKind::kText;
  }
  const std::size_t line_end = std::min(text.find('\n'), text.size());
  const std::string_view first_line = trim(text.substr(0, line_end));
  if (after_key(first_line, "type").value_or("").starts_with("\"manifest\"")) {
    return FileKind::kEventLog;
  }
  const bool lines = first_line.ends_with('}') && trim(text.substr(line_end)).starts_with('{');
  return lines ? FileKind::kReplayLines : FileKind::kReplay;
}

// A thread may quote a key, so these are files with no code in them.
FileKind kind_of_keys(std::string_view text) {
  if (text.find("PP1-") != std::string_view::npos || text.size() > 32768) return FileKind::kText;
  try {
    SecretKey::needs_passphrase(text);
    return FileKind::kSecretKey;
  } catch (const KeyError&) {
    if (!text.starts_with("untrusted comment:")) {
      return looks_like_roster(text) ? FileKind::kRoster : FileKind::kText;
    }
    return text.find("secret key") < text.find('\n') ? FileKind::kSecretKey : FileKind::kPublicKey;
  }
}

}  // namespace

FileKind kind_of(std::string_view start_of_file) {
  const std::string_view text = trim(start_of_file);
  if (text.empty()) return FileKind::kEmpty;
  if (original::is_replay(text)) return FileKind::kOriginalReplay;
  if (is_packed_document(text)) return FileKind::kDocument;
  return text.starts_with('{') ? kind_of_json(text) : kind_of_keys(text);
}

FileKind kind_of(Input& input) {
  const std::string_view start = trim(input.peek(65536));
  // Keys come in any order, so all of what may be one record has to be seen.
  const bool needs_more =
      start.empty() || (start.starts_with('{') && !after_key(start, "playproof"));
  const std::string_view seen = input.peek(needs_more ? limits::kRecordBytes + 1 : 0);
  const FileKind kind = kind_of(seen);
  return kind == FileKind::kEmpty && seen.size() > limits::kRecordBytes ? FileKind::kText : kind;
}

std::string what_it_is(const std::string& name, FileKind kind) {
  switch (kind) {
    case FileKind::kEmpty:
      return name + " is empty";
    case FileKind::kReplay:
      return name + " is a replay file; `playproof verify` and `playproof replay` read it";
    case FileKind::kOriginalReplay:
      return name + " is a replay of the original Calc; `playproof replay` reads it";
    case FileKind::kReplayLines:
      return name + " holds several games; `playproof verify` reads it";
    case FileKind::kEventLog:
      return name + " is an event log; `playproof audit` reads it";
    case FileKind::kEventFile:
      return name + " is an event file; `playproof tournament` or `playproof referee` reads it";
    case FileKind::kSecretKey:
      return name +
             " is a secret key, which must stay private; it goes with --key, and "
             "`playproof key show` gives its public key";
    case FileKind::kPublicKey:
      return name +
             " is a public key; it goes in a roster or with --referee, and "
             "`playproof key show` reads it";
    case FileKind::kRoster:
      return name + " is a roster; `playproof verify --roster` reads it";
    case FileKind::kDocument:
      return name + " is a document, spreadsheet or archive; save it as text or CSV, or unpack it";
    default:
      return name + " is text; `playproof verify` finds the codes in it";
  }
}

}  // namespace playproof
