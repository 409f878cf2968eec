#include "tools/posix/files/files.hpp"

#include <fcntl.h>
#include <pwd.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <tuple>
#include <utility>

#include "common/cat.hpp"
#include "common/system_words.hpp"
#include "common/text.hpp"
#include "tools/posix/process/shortage.hpp"

namespace playproof {
namespace {

namespace fs = std::filesystem;

fs::file_status status_of(const std::string& path) {
  std::error_code ignored;
  return fs::status(path, ignored);
}

std::string user_folder(const char* variable, const char* below_home) {
  const char* chosen = std::getenv(variable);
  if (chosen != nullptr && *chosen == '/') return cat(chosen, "/playproof");
  const char* home = std::getenv("HOME");
  if (home == nullptr || *home == '\0') {
    const passwd* user = ::getpwuid(::getuid());
    if (user == nullptr)
      throw CommandError(msg("there is no home folder; set HOME or {variable}", variable));
    home = user->pw_dir;
  }
  return cat(home, '/', below_home, "/playproof");
}

}  // namespace

Message problem_with_file(FileAction action, const std::string& path) {
  const int error = errno;
  const bool is_shortage = error == EMFILE || error == ENFILE || error == ENOMEM;
  return file_problem(action, path, error, is_shortage ? limit_behind(error) : Message());
}

void fail_on_file(FileAction action, const std::string& path) {
  throw CommandError(problem_with_file(action, path));
}

bool exists(const std::string& path) {
  return fs::exists(status_of(path));
}

bool is_folder(const std::string& path) {
  return fs::is_directory(status_of(path));
}

bool is_regular_file(const std::string& path) {
  return fs::is_regular_file(status_of(path));
}

bool is_same_file(const std::string& one, const std::string& other) {
  std::error_code ignored;
  return fs::equivalent(one, other, ignored);
}

std::string stamp_of(const std::string& path) {
  struct stat info{};
  if (::stat(path.c_str(), &info) != 0) return {};
  return cat(info.st_ino, ' ', info.st_size, ' ', info.st_ctim.tv_sec, ' ', info.st_ctim.tv_nsec);
}

std::string folder_of(const std::string& path) {
  const fs::path parent = fs::path(path).parent_path();
  return parent.empty() ? "." : parent.string();
}

std::string file_name_of(const std::string& path) {
  return fs::path(path).filename();
}

std::string find_beside(const std::string& file, const std::string& named) {
  const fs::path folder = fs::path(file).parent_path();
  if (exists((folder / named).string())) return folder / named;
  std::string path = folder / join(split(named, '\\'), "/");
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(folder_of(path), ignored)) {
    if (nfc(entry.path().filename().string()) == nfc(file_name_of(path))) return entry.path();
  }
  return path;
}

bool is_hosts_private_part(const std::string& folder) {
  const fs::path path = folder;
  return exists((path / kStoreName).string()) ||
         (path.filename() == "private" && is_folder(path.parent_path() / "logs") &&
          exists((path / "members.jsonl").string()));
}

std::vector<std::string> files_below(const std::string& folder) {
  std::vector<std::string> files;
  try {
    for (fs::recursive_directory_iterator entry(folder), end; entry != end; ++entry) {
      if (entry->path().filename().string().starts_with('.') ||
          (entry->is_directory() && is_hosts_private_part(entry->path()))) {
        entry.disable_recursion_pending();
      } else if (is_regular_file(entry->path().string())) {
        files.push_back(entry->path());
      }
    }
  } catch (const fs::filesystem_error& error) {
    errno = error.code().value();
    fail_on_file(FileAction::kList, folder);
  }
  std::ranges::sort(files);
  return files;
}

void make_folder(const std::string& path) {
  if (is_folder(path)) return;
  const std::string parent = folder_of(path);
  if (!exists(parent) && parent != path) make_folder(parent);
  if (::mkdir(path.c_str(), 0777) != 0 && (errno != EEXIST || !is_folder(path)))
    fail_on_file(FileAction::kMakeFolder, path);
  sync_folder(parent);
}

void write_all(int descriptor, std::string_view bytes, const std::string& path) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) fail_on_file(FileAction::kWrite, path);
    bytes.remove_prefix(std::max<ssize_t>(written, 0));
  }
}

Draft::Draft(std::string path) : path_(std::move(path)), target_(path_) {
  struct stat earlier{};
  const bool replaces = ::stat(path_.c_str(), &earlier) == 0;
  if (replaces) {
    Descriptor present(::open(path_.c_str(), O_WRONLY | O_CLOEXEC));
    if (!present) fail_on_file(FileAction::kWrite, path_);
    if (!S_ISREG(earlier.st_mode)) {
      device_ = std::move(present);
      return;
    }
  } else if (errno != ENOENT) {
    fail_on_file(FileAction::kWrite, path_);
  }
  // A link stays a link, even one to a file that is not there yet.
  while (fs::is_symlink(target_)) target_ = folder_of(target_) / fs::read_symlink(target_);
  file_.emplace(folder_of(target_), replaces ? 0600 : 0666);
  if (!*file_) fail_on_file(FileAction::kWrite, path_);
  if (!replaces) return;
  // Only root can keep another's ownership, and a Windows drive keeps none of this.
  if (::fchown(file_->descriptor(), earlier.st_uid, earlier.st_gid) != 0)
    std::ignore = ::fchown(file_->descriptor(), -1, earlier.st_gid);
  ::fchmod(file_->descriptor(), earlier.st_mode & 0777);
}

void Draft::write(std::string_view bytes) const {
  write_all(file_ ? file_->descriptor() : device_.get(), bytes, path_);
}

void Draft::commit() {
  if (file_ && !file_->replace(target_)) fail_on_file(FileAction::kWrite, path_);
}

bool Draft::commit_as_new() {
  if (!file_ || file_->create(target_)) return true;
  if (errno != EEXIST) fail_on_file(FileAction::kWrite, path_);
  return false;
}

void write_file(const std::string& path, std::string_view bytes) {
  Draft draft(path);
  draft.write(bytes);
  draft.commit();
}

void sync_folder(const std::string& path) {
  const Descriptor folder(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (folder) ::fsync(folder.get());
}

void raise_open_file_limit() {
  rlimit limit{};
  if (::getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
  limit.rlim_cur = std::max(limit.rlim_cur, std::min<rlim_t>(limit.rlim_max, 65536));
  ::setrlimit(RLIMIT_NOFILE, &limit);
}

std::string config_folder() {
  return user_folder("XDG_CONFIG_HOME", ".config");
}

std::string games_folder() {
  return user_folder("XDG_DATA_HOME", ".local/share") + "/games";
}

}  // namespace playproof
