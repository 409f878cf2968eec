#include "common/new_file.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <charconv>
#include <csignal>
#include <cstdio>
#include <filesystem>
#include <mutex>
#include <set>

#include "common/cat.hpp"

namespace playproof {
namespace {

constexpr std::string_view kHiddenStart = ".playproof-";

std::string fresh_hidden_name(const std::string& folder) {
  static std::atomic<unsigned> count = 0;
  return cat(folder, '/', kHiddenStart, ::getpid(), '-', ++count, ".tmp");
}

// The ID in the name protects a writer that has no lock yet, and the lock protects one in another
// container, whose ID means nothing here.
bool is_leftover(const std::filesystem::path& path) {
  const std::string name = path.filename();
  if (!name.starts_with(kHiddenStart) || !name.ends_with(".tmp")) return false;
  pid_t writer = 0;
  const char* end = std::from_chars(&name[kHiddenStart.size()], &name.back(), writer).ptr;
  if (writer <= 0 || *end != '-') return false;
  if (writer != ::getpid() && (::kill(writer, 0) == 0 || errno != ESRCH)) return false;
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_NONBLOCK | O_NOFOLLOW | O_CLOEXEC));
  return file && (::flock(file.get(), LOCK_SH | LOCK_NB) == 0 || errno != EWOULDBLOCK);
}

void remove_leftovers_once(const std::string& folder) {
  static std::mutex mutex;
  static std::set<std::string> cleared;
  const std::scoped_lock lock(mutex);
  if (!cleared.insert(folder).second) return;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(folder, error), end; entry != end;
       entry.increment(error)) {
    if (is_leftover(entry->path())) ::unlink(entry->path().c_str());
  }
}

}  // namespace

NewFile::NewFile(const std::string& folder, mode_t mode) : folder_(folder) {
  remove_leftovers_once(folder);
  // Only /proc can give such a file a name later.
  if (::access("/proc/self/fd", X_OK) == 0)
    file_ = Descriptor(::open(folder.c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, mode));
  while (!file_) {
    const std::string name = fresh_hidden_name(folder);
    file_ = Descriptor(::open(name.c_str(), O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, mode));
    if (!file_ && errno != EEXIST) return;
    if (file_) hidden_name_ = name;
  }
  ::flock(file_.get(), LOCK_EX | LOCK_NB);
}

NewFile::~NewFile() {
  if (!hidden_name_.empty()) ::unlink(hidden_name_.c_str());
}

bool NewFile::take_name(const std::string& path, bool may_replace) {
  const std::string self = cat("/proc/self/fd/", file_.get());
  // A link cannot replace a file, so that takes a hidden name for a moment.
  for (std::string name = path; hidden_name_.empty(); name = fresh_hidden_name(folder_)) {
    if (::linkat(AT_FDCWD, self.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0) {
      if (name == path) return true;
      hidden_name_ = name;
    } else if (errno != EEXIST || !may_replace) {
      return false;
    }
  }
  const char* from = hidden_name_.c_str();
  if (may_replace) return std::rename(from, path.c_str()) == 0;
#ifdef RENAME_NOREPLACE
  if (::renameat2(AT_FDCWD, from, AT_FDCWD, path.c_str(), RENAME_NOREPLACE) == 0) return true;
  if (errno != EINVAL && errno != ENOSYS) return false;
#endif
  // NFS has only this way to refuse a name that is taken.
  if (::link(from, path.c_str()) == 0) {
    ::unlink(from);
    return true;
  }
  // This file system cannot look and rename in one step.
  if (::access(path.c_str(), F_OK) != 0) return std::rename(from, path.c_str()) == 0;
  errno = EEXIST;
  return false;
}

bool NewFile::publish(const std::string& path, bool may_replace) {
  const Descriptor folder(::open(folder_.c_str(), O_RDONLY | O_CLOEXEC));
  if (!folder && errno != EACCES) return false;
  if (::fsync(file_.get()) != 0 || !take_name(path, may_replace)) return false;
  hidden_name_.clear();
  if (folder) ::fsync(folder.get());  // Not every file system can.
  return true;
}

}  // namespace playproof
