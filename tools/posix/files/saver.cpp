#include "tools/posix/files/saver.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>

#include "common/cat.hpp"
#include "libverify/crypto/crypto.hpp"
#include "libverify/record/limits.hpp"
#include "tools/kit/app/command_error.hpp"
#include "tools/posix/files/input.hpp"
#include "tools/posix/process/clock.hpp"

namespace playproof {
namespace {

std::string new_file_in(const std::string& folder, std::string_view label) {
  make_folder(folder);
  return cat(folder, '/', local_time_text(now(), "%Y%m%d-%H%M%S"), '-', label, '-',
             to_hex(random_bytes<std::array<std::uint8_t, 3>>()), ".json");
}

// As they are stored, and no more than a replay can have.
std::string stored_bytes(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) fail_on_file(FileAction::kRead, path);
  std::string bytes(
      std::min<std::uintmax_t>(std::filesystem::file_size(path), 2 * limits::kRecordBytes), '\0');
  bytes.resize(file.read(bytes.data(), std::ssize(bytes)).gcount());
  return bytes;
}

bool still_has_name(const Descriptor& file, const std::string& path) {
  struct stat held{};
  struct stat named{};
  return ::fstat(file.get(), &held) != 0 || ::stat(path.c_str(), &named) != 0 ||
         held.st_ino == named.st_ino;
}

}  // namespace

Saver::Saver(std::string path) : path_(std::move(path)) {
  if (!is_regular_file(path_)) return;
  lock_ = Descriptor(::open(path_.c_str(), O_RDONLY | O_CLOEXEC));
  if (!lock_) fail_on_file(FileAction::kOpen, path_);
  // A Saver lets go of a file once it has put the next one, already locked, in its place.
  locked_out_ = (::flock(lock_.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) ||
                !still_has_name(lock_, path_);
  known_ = stored_bytes(path_);
}

void Saver::write(const std::string& path, const std::string& text) {
  const bool replaces = is_regular_file(path);
  if (path == path_ && locked_out_)
    throw CommandError(msg("another `{program} play` is using {file}", path));
  Draft draft(path);
  draft.write(text);
  if (replaces && stored_bytes(path) == known_) {
    draft.commit();
  } else if (replaces || !draft.commit_as_new()) {
    throw CommandError(msg("something else has written {file}, so it is left alone", path));
  }
  lock_ = draft.release();
  locked_out_ = false;
  known_ = text;
  path_ = path;
}

void Saver::save(const Record& record, const Rules& rules, const Tell& warn) {
  // A device or a pipe cannot be rewritten, so it gets the game once.
  if (!record.ending && exists(path_) && !is_regular_file(path_)) return;
  const std::string text = replay_file(record, rules);
  const std::array<std::function<std::string()>, 4> places{
      [&] { return path_; },
      [&] { return new_file_in(games_folder(), rules.name); },
      [&] { return new_file_in(".", rules.name); },
      [&] { return new_file_in(std::filesystem::temp_directory_path(), rules.name); },
  };
  Message first_problem;
  for (const auto& place : std::span(places).subspan(path_.empty() ? 1 : 0)) {
    try {
      write(place(), text);
      if (first_problem)
        warn(msg("{problem}. The game is saved in {file} instead.", first_problem, path_));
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
  const FileKind kind = type_of(read_start(path), catalogue).kind;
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
