#include "tools/posix/files/error_file.hpp"

#include <fcntl.h>

#include <utility>
#include "tools/kit/app/stored_games.hpp"

namespace playproof {

void ErrorFile::add(std::string_view bytes) {
  waiting_ += bytes;
  if (!path_.empty() || is_regular_file(saver_->path()))
    write_to(cat(saver_->path(), kErrorFileEnding));
}

// One file takes all of a sitting's games, and is added to when a game is resumed.
void ErrorFile::write_to(const std::string& path) {
  const std::string bytes = std::exchange(waiting_, {});
  if (problem_) return;
  try {
    if (path_.empty()) {
      path_ = path;
      make_folder(folder_of(path_));
      file_ = Descriptor(::open(path_.c_str(), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666));
      if (!file_) fail_on_file(FileAction::kWrite, path_);
    }
    write_all(file_.get(), bytes, path_);
  } catch (const CommandError& error) {
    problem_ = error.message;
  }
}

Message ErrorFile::finish() {
  if (!waiting_.empty()) {
    write_to(cat(is_regular_file(saver_->path()) ? saver_->path() : games_folder() + "/programs",
                 kErrorFileEnding));
  }
  if (problem_) return msg("The program's standard error was not all kept: {problem}", problem_);
  return path_.empty() ? Message() : msg("The program's standard error is in {file}", path_);
}

}  // namespace playproof
