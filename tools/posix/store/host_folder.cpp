#include "tools/posix/store/host_folder.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <filesystem>

#include "common/cat.hpp"
#include "tools/kit/app/command_error.hpp"
#include "tools/kit/host/site.hpp"
#include "tools/posix/files/files.hpp"

namespace playproof {

std::string HostFolder::log(std::uint64_t event) const {
  return is_season_ ? cat(path_, '/', season_log_name(event)) : event == 1 ? path_ : "";
}

std::string HostFolder::store() const {
  return cat(private_part(), '/', kStoreName);
}

std::string HostFolder::old_journal(std::uint64_t event) const {
  if (is_season_) return cat(private_part(), '/', event_file_name(event), ".journal");
  return event == 1 && exists(path_) ? path_ + ".journal" : "";
}

Descriptor HostFolder::take() const {
  if (is_season_) make_folder(path_ + "/logs");
  if (::mkdir(private_part().c_str(), 0700) != 0 && errno != EEXIST)
    fail_on_file(FileAction::kWrite, is_season_ ? private_part() : path_);
  ::chmod(private_part().c_str(), 0700);
  sync_folder(folder_of(private_part()));
  return lock(private_part() + "/lock", O_CREAT);
}

Descriptor HostFolder::lock(const std::string& file, int open_flags) const {
  Descriptor held(::open(file.c_str(), O_RDONLY | O_CLOEXEC | open_flags, 0600));
  if (!held && errno != ENOENT) fail_on_file(FileAction::kOpen, file);
  if (!held || ::flock(held.get(), LOCK_EX | LOCK_NB) == 0) return held;
  throw CommandError(
      is_season_ ? msg("another process runs the season in {folder}; stop it first", path_)
                 : msg("another process is writing {file}; let it finish, or stop it first", path_),
      kInconclusive);
}

std::string move_aside(const std::string& path, const std::string& wanted) {
  std::string name = wanted;
  for (int number = 2; exists(name); ++number) name = cat(wanted, '-', number);
  std::error_code error;
  std::filesystem::rename(path, name, error);
  // The logs may be on another disk, for a web server's sake.
  if (error == std::errc::cross_device_link && std::filesystem::copy_file(path, name, error))
    std::filesystem::remove(path, error);
  errno = error.value();
  if (error) fail_on_file(FileAction::kWrite, name);
  return name;
}

}  // namespace playproof
