#include "tools/system/files.hpp"

#include <fcntl.h>
#include <pwd.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <utility>

#include "engine/core/cat.hpp"
#include "libverify/record/text.hpp"
#include "tools/system/failure.hpp"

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
    if (user == nullptr) throw Failure(cat("there is no home folder; set HOME or ", variable));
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

void fail_on_file(std::string_view verb, const std::string& path) {
  const int error = errno;
  const char* fix = "check the path";
  if (error == ENOSPC || error == EDQUOT || error == EFBIG) fix = "free some space";
  if (error == EACCES || error == EROFS || error == EPERM) fix = "check its permissions";
  throw Failure(cat("cannot ", verb, ' ', path, ": ", std::strerror(error), "; ", fix));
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
    fail_on_file("list all of", folder);
  }
  std::ranges::sort(files);
  return files;
}

void make_folder(const std::string& path) {
  std::error_code error;
  fs::create_directories(path, error);
  errno = error.value();
  if (error) fail_on_file("create the folder", path);
}

void write_all(int descriptor, std::string_view bytes, const std::string& path) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) fail_on_file("write", path);
    bytes.remove_prefix(std::max<ssize_t>(written, 0));
  }
}

void write_file(const std::string& path, std::string_view bytes) {
  std::string target = path;
  if (exists(path)) {
    const Descriptor present(::open(path.c_str(), O_WRONLY | O_CLOEXEC));
    if (!present) fail_on_file("write", path);
    if (!is_regular_file(path)) {
      write_all(present.get(), bytes, path);
      return;
    }
    target = fs::canonical(path);  // A link stays a link.
  }
  const std::string draft = cat(folder_of(target), "/.playproof-", ::getpid(), ".tmp");
  ::unlink(draft.c_str());
  const Descriptor file(::open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
  if (!file) fail_on_file("write", path);
  try {
    write_all(file.get(), bytes, path);
    if (::fsync(file.get()) != 0 || ::rename(draft.c_str(), target.c_str()) != 0) {
      fail_on_file("write", path);
    }
  } catch (const Failure&) {
    ::unlink(draft.c_str());
    throw;
  }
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
