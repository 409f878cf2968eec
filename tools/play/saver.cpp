#include "tools/play/saver.hpp"

#include <unistd.h>

#include <filesystem>

#include "engine/core/cat.hpp"
#include "libverify/crypto/crypto.hpp"
#include "tools/games/catalogue.hpp"
#include "tools/input/file_kind.hpp"
#include "tools/system/clock.hpp"
#include "tools/system/failure.hpp"
#include "tools/system/terminal.hpp"

namespace playproof {
namespace {

std::string new_file_in(const std::string& folder, std::string_view label) {
  make_folder(folder);
  return cat(folder, '/', local_time_text(now(), "%Y%m%d-%H%M%S"), '-', label, '-',
             to_hex(random_bytes<std::array<std::uint8_t, 3>>()), ".json");
}

}  // namespace

void Saver::save(const Record& record, const Warn& warn) {
  // A device or a pipe cannot be rewritten, so it gets the game once.
  if (!record.ending && exists(path_) && !is_regular_file(path_)) return;
  const std::string text = replay_file(record, rules_of(record.header));
  const std::array<std::function<std::string()>, 4> places{
      [&] { return path_; },
      [&] { return new_file_in(games_folder(), record.header.rules); },
      [&] { return new_file_in(".", record.header.rules); },
      [&] { return new_file_in(std::filesystem::temp_directory_path(), record.header.rules); },
  };
  std::string first_problem;
  for (const auto& place : std::span(places).subspan(path_.empty() ? 1 : 0)) {
    try {
      const std::string path = place();
      write_file(path, text);
      path_ = path;
      if (!first_problem.empty())
        warn(cat(first_problem, ". The game is saved in ", path, " instead."));
      return;
    } catch (const std::runtime_error& problem) {
      if (first_problem.empty()) first_problem = problem.what();
    }
  }
  path_.clear();
  warn(cat(first_problem, ". The game could be saved nowhere else either."));
}

void make_room_for_replay(const std::string& path) {
  if (is_folder(path)) throw Failure(cat(path, " is a folder; --out names a file"));
  if (!exists(path) || is_regular_file(path)) {
    if (::access((folder_of(path) + "/.").c_str(), W_OK) != 0) fail_on_file("write", path);
  }
  if (!is_regular_file(path)) return;
  if (::access(path.c_str(), W_OK) != 0) fail_on_file("write", path);
  Input present = Input::open(path);
  const FileKind kind = kind_of(present);
  if (kind == FileKind::kEmpty) return;
  if (kind != FileKind::kReplay) {
    throw Failure(
        cat(path, " exists and is not a replay file, so it is left alone; choose another name"));
  }
  const std::string copy = new_file_in(games_folder(), "replaced");
  write_file(copy, read_small_file(path));
  note(cat("The game that was in ", path, " is kept as ", copy, '.'));
}

}  // namespace playproof
