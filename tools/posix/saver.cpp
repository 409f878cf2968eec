#include "tools/posix/saver.hpp"

#include <unistd.h>

#include <filesystem>

#include "common/cat.hpp"
#include "libverify/crypto/crypto.hpp"
#include "tools/posix/clock.hpp"
#include "tools/posix/command_error.hpp"
#include "tools/posix/input.hpp"

namespace playproof {
namespace {

std::string new_file_in(const std::string& folder, std::string_view label) {
  make_folder(folder);
  return cat(folder, '/', local_time_text(now(), "%Y%m%d-%H%M%S"), '-', label, '-',
             to_hex(random_bytes<std::array<std::uint8_t, 3>>()), ".json");
}

}  // namespace

void Saver::save(const Record& record, const Rules& rules, const Tell& warn) {
  // A device or a pipe cannot be rewritten, so it gets the game once.
  if (!record.ending && exists(path_) && !is_regular_file(path_)) return;
  const std::string text = replay_file(record, rules);
  const std::array<std::function<std::string()>, 4> places{
      [&] { return path_; },
      [&] { return new_file_in(games_folder(), record.header.rules); },
      [&] { return new_file_in(".", record.header.rules); },
      [&] { return new_file_in(std::filesystem::temp_directory_path(), record.header.rules); },
  };
  Message first_problem;
  for (const auto& place : std::span(places).subspan(path_.empty() ? 1 : 0)) {
    try {
      const std::string path = place();
      write_file(path, text);
      path_ = path;
      if (first_problem)
        warn(msg("{problem}. The game is saved in {file} instead.", first_problem, path));
      return;
    } catch (const std::runtime_error& problem) {
      if (!first_problem) first_problem = message_of(problem);
    }
  }
  path_.clear();
  warn(msg("{problem}. The game could be saved nowhere else either.", first_problem));
}

void make_room_for_replay(const std::string& path, const Catalogue& catalogue, const Tell& tell) {
  if (is_folder(path)) throw CommandError(msg("{path} is a folder; --out names a file", path));
  if (!exists(path) || is_regular_file(path)) {
    if (::access((folder_of(path) + "/.").c_str(), W_OK) != 0)
      fail_on_file(FileAction::kWrite, path);
  }
  if (!is_regular_file(path)) return;
  if (::access(path.c_str(), W_OK) != 0) fail_on_file(FileAction::kWrite, path);
  Input present = Input::open(path);
  const FileKind kind = type_of(present, catalogue).kind;
  if (kind == FileKind::kEmpty) return;
  if (kind != FileKind::kReplay) {
    throw CommandError(msg(
        "{file} exists and is not a replay file, so it is left alone; choose another name", path));
  }
  const std::string copy = new_file_in(games_folder(), "replaced");
  write_file(copy, read_small_file(path));
  tell(msg("The game that was in {file} is kept as {copy}.", path, copy));
}

}  // namespace playproof
