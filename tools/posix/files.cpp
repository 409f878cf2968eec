#include "tools/posix/files.hpp"

#include <fcntl.h>
#include <pwd.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <utility>

#include "common/cat.hpp"
#include "common/text.hpp"
#include "tools/posix/command_error.hpp"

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

Descriptor::Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}

Descriptor& Descriptor::operator=(Descriptor&& other) noexcept {
  std::swap(number_, other.number_);
  return *this;
}

Descriptor::~Descriptor() {
  if (number_ >= 0) ::close(number_);
}

void fail_on_file(FileAction action, const std::string& path) {
  const int error = errno;
  Message fix = msg("check the path");
  if (error == ENOSPC || error == EDQUOT || error == EFBIG) fix = msg("free some space");
  if (error == EACCES || error == EROFS || error == EPERM) fix = msg("check its permissions");
  const std::string cause = std::strerror(error);
  switch (action) {
    case FileAction::kOpen:
      throw CommandError(msg("cannot open {file}: {cause}; {fix}", path, cause, fix));
    case FileAction::kRead:
      throw CommandError(msg("cannot read {file}: {cause}; {fix}", path, cause, fix));
    case FileAction::kWrite:
      throw CommandError(msg("cannot write {file}: {cause}; {fix}", path, cause, fix));
    case FileAction::kList:
      throw CommandError(msg("cannot list all of {folder}: {cause}; {fix}", path, cause, fix));
    default:
      throw CommandError(
          msg("cannot create the folder {folder}: {cause}; {fix}", path, cause, fix));
  }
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

std::vector<std::string> files_below(const std::string& folder) {
  std::vector<std::string> files;
  try {
    for (fs::recursive_directory_iterator entry(folder), end; entry != end; ++entry) {
      if (entry->path().filename().string().starts_with('.')) {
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
  std::error_code error;
  fs::create_directories(path, error);
  errno = error.value();
  if (error) fail_on_file(FileAction::kMakeFolder, path);
}

void write_all(int descriptor, std::string_view bytes, const std::string& path) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) fail_on_file(FileAction::kWrite, path);
    bytes.remove_prefix(std::max<ssize_t>(written, 0));
  }
}

Draft::Draft(std::string path) : path_(std::move(path)), target_(path_) {
  if (exists(path_)) {
    file_ = Descriptor(::open(path_.c_str(), O_WRONLY | O_CLOEXEC));
    if (!file_) fail_on_file(FileAction::kWrite, path_);
    if (!is_regular_file(path_)) return;
    target_ = fs::canonical(path_);  // A link stays a link.
  }
  static std::atomic<unsigned> drafts = 0;
  draft_ = cat(folder_of(target_), "/.playproof-", ::getpid(), '-', ++drafts, ".tmp");
  ::unlink(draft_.c_str());
  file_ = Descriptor(::open(draft_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
  if (!file_) fail_on_file(FileAction::kWrite, path_);
}

Draft::~Draft() {
  if (!draft_.empty()) ::unlink(draft_.c_str());
}

void Draft::commit() {
  if (draft_.empty()) return;
  if (::fsync(file_.get()) != 0 || ::rename(draft_.c_str(), target_.c_str()) != 0)
    fail_on_file(FileAction::kWrite, path_);
  draft_.clear();
}

void write_file(const std::string& path, std::string_view bytes) {
  Draft draft(path);
  draft.write(bytes);
  draft.commit();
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
