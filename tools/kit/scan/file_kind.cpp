#include "tools/kit/scan/file_kind.hpp"

#include "common/encoding.hpp"
#include "common/text.hpp"
#include "libverify/code/code.hpp"
#include "libverify/record/limits.hpp"
#include "tools/kit/scan/foreign_format.hpp"
#include "tools/kit/scan/json_outline.hpp"
#include "tools/kit/scan/roster.hpp"

namespace playproof {
namespace {

// Another program may have a channel or a user of this name, whose value is not a version.
bool has_our_key(std::string_view text) {
  const auto value = after_outer_key(text, "playproof");
  const bool holds_more = value && (value->starts_with('{') || value->starts_with('['));
  return value && (!holds_more || after_outer_key(text, "moves"));
}

FileKind kind_of_json(std::string_view text) {
  if (!has_our_key(text)) {
    if (!after_outer_key(text, "name") || after_outer_key(text, "moves") || has_code_start(text))
      return FileKind::kText;
    if (after_outer_key(text, "rules")) return FileKind::kEventFile;
    const bool is_season =
        after_outer_key(text, "events") && text.find("\"rules\"") != std::string_view::npos;
    return is_season ? FileKind::kSeasonFile : FileKind::kText;
  }
  const std::size_t line_end = std::min(text.find('\n'), text.size());
  const std::string_view first_line = trim(text.substr(0, line_end));
  if (after_outer_key(first_line, "type").value_or("").starts_with("\"manifest\"")) {
    return FileKind::kEventLog;
  }
  // A thread may begin with a replay.
  const std::string_view rest = trim(after_outer_object(text));
  if (!rest.starts_with('{') && may_hold_code(rest)) return FileKind::kText;
  const bool lines = first_line.ends_with('}') && trim(text.substr(line_end)).starts_with('{');
  return lines ? FileKind::kReplayLines : FileKind::kReplay;
}

// A thread may quote a key, so these are files with no code in them.
FileKind kind_of_keys(std::string_view text) {
  if (has_code_start(text) || text.size() > 32768) return FileKind::kText;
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

bool has_event_games(std::string_view start) {
  return start.find("\"committed\"") != std::string_view::npos &&
         start.find("{\"playproof\"") != std::string_view::npos &&
         trim(start).find('\n') != std::string_view::npos;
}

bool is_named_as_log(std::string_view name) {
  return name.ends_with(".jsonl") || name.ends_with(".jsonl.gz");
}

}  // namespace

bool shows_type(std::string_view start_of_file) {
  if (start_of_file.size() > limits::kRecordBytes) return true;
  const std::string_view start = trim(start_of_file);
  // Keys come in any order, so all of what may be one record has to be seen.
  return start_of_file.size() >= 65536 && !start.empty() &&
         (!start.starts_with('{') || has_our_key(start));
}

FileType type_of(std::string_view start_of_file, const Catalogue& catalogue) {
  const std::string_view text = trim(start_of_file);
  if (text.empty())
    return {start_of_file.size() > limits::kRecordBytes ? FileKind::kText : FileKind::kEmpty};
  for (const GameEntry& game : catalogue.entries()) {
    if (game.foreign_format != nullptr && game.foreign_format->is_replay(text))
      return {FileKind::kForeignReplay, game.foreign_format};
  }
  if (is_packed_document(text)) return {FileKind::kDocument};
  return {text.starts_with('{') ? kind_of_json(text) : kind_of_keys(text)};
}

bool is_others_json(std::string_view start_of_file) {
  const std::string_view text = trim(start_of_file);
  if (!text.starts_with('{') && !text.starts_with('[')) return text == "null";
  // What is cut short, or lacks only our first key, may well be a damaged replay.
  const bool ends = text.ends_with(text[0] == '{' ? '}' : ']');
  return (ends || start_of_file.size() > limits::kRecordBytes) && !after_outer_key(text, "moves") &&
         !after_outer_key(text, "seats");
}

bool begins_season_log(std::string_view text) {
  const std::string_view start = trim(text);
  const std::string_view line = start.substr(0, start.find('\n'));
  return line.starts_with('{') && line.find("\"season\"") != std::string_view::npos &&
         after_outer_key(line, "season") &&
         after_outer_key(line, "type").value_or("").starts_with("\"manifest\"");
}

bool is_kept_by_member(std::string_view path, std::string_view start_of_file) {
  const std::string_view name = path.substr(path.rfind('/') + 1);
  if (!name.ends_with(".jsonl")) return false;
  const std::string_view text = trim(start_of_file);
  if (name.starts_with("receipts"))
    return begins_season_log(text) || (text.starts_with('{') && after_outer_key(text, "seats"));
  return name.starts_with("manifest-") && begins_season_log(text) &&
         text.find('\n') == std::string_view::npos;
}

bool may_be_log(std::string_view name, std::string_view start, FileKind kind, bool is_in_folder) {
  if (is_kept_by_member(name, start)) return false;
  if (kind == FileKind::kEventLog || has_event_games(start)) return true;
  if (is_in_folder) return is_named_as_log(name);
  const bool has_torn_first_line =
      kind == FileKind::kReplay && start.find("\"seats\"") == std::string_view::npos;
  return has_torn_first_line || kind == FileKind::kEmpty ||
         (kind == FileKind::kText && !has_code_start(start));
}

bool is_rather_log(std::string_view name, std::string_view start, FileKind kind) {
  if (is_kept_by_member(name, start)) return false;
  if (kind == FileKind::kEventLog) return true;
  if (kind == FileKind::kEmpty || kind == FileKind::kReplay)
    return is_named_as_log(name) && may_be_log(name, start, kind, false);
  return has_event_games(start) && (kind == FileKind::kReplayLines || !has_code_start(start));
}

Message what_it_is(const std::string& name, FileType type) {
  switch (type.kind) {
    case FileKind::kEmpty:
      return msg("{file} is empty", name);
    case FileKind::kReplay:
      return msg("{file} is a replay file; `{program} verify` and `{program} replay` read it",
                 name);
    case FileKind::kForeignReplay:
      return type.format->what_a_replay_is(name);
    case FileKind::kReplayLines:
      return msg("{file} holds several games; `{program} verify` reads it", name);
    case FileKind::kEventLog:
      return msg("{file} is an event log; `{program} audit` reads it", name);
    case FileKind::kEventFile:
      return msg("{file} is an event file; `{program} tournament` or `{program} referee` reads it",
                 name);
    case FileKind::kSeasonFile:
      return msg("{file} is a season file; `{program} season run` reads it", name);
    case FileKind::kSecretKey:
      return msg(
          "{file} is a secret key, which must stay private; it goes with --key, and `{program} key "
          "show` gives its public key",
          name);
    case FileKind::kPublicKey:
      return msg(
          "{file} is a public key; it goes in a roster or with --referee, and `{program} key show` "
          "reads it",
          name);
    case FileKind::kRoster:
      return msg("{file} is a roster; `{program} verify --roster` reads it", name);
    case FileKind::kDocument:
      return msg(
          "{file} is a document, spreadsheet or archive; save it as text or CSV, or unpack it",
          name);
    default:
      return msg("{file} is text; `{program} verify` finds the codes in it", name);
  }
}

}  // namespace playproof
