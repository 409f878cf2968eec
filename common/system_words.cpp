#include "common/system_words.hpp"

#include <cerrno>
#include <cstring>

namespace playproof {

Message system_words(int error) {
  const std::initializer_list<std::pair<int, Message>> known{
      {ENOENT, msg("No such file or directory")},
      {EACCES, msg("Permission denied")},
      {EPERM, msg("Operation not permitted")},
      {EEXIST, msg("File exists")},
      {EISDIR, msg("Is a directory")},
      {ENOTDIR, msg("Not a directory")},
      {ENAMETOOLONG, msg("File name too long")},
      {ELOOP, msg("Too many levels of symbolic links")},
      {EROFS, msg("Read-only file system")},
      {ENOSPC, msg("No space left on device")},
      {EDQUOT, msg("Disk quota exceeded")},
      {EFBIG, msg("File too large")},
      {EIO, msg("Input/output error")},
      {EMFILE, msg("Too many open files")},
      {ENFILE, msg("Too many open files in system")},
      {ENOMEM, msg("Cannot allocate memory")},
      {EPIPE, msg("Broken pipe")},
      {ECONNREFUSED, msg("Connection refused")},
      {ECONNRESET, msg("Connection reset by peer")},
      {ETIMEDOUT, msg("Connection timed out")},
      {ENETUNREACH, msg("Network is unreachable")},
      {EHOSTUNREACH, msg("No route to host")},
      {EADDRINUSE, msg("Address already in use")},
      {EADDRNOTAVAIL, msg("Cannot assign requested address")},
  };
  for (const auto& [number, words] : known) {
    if (number == error) return words;
  }
  return verbatim(std::strerror(error));
}

Message file_problem(FileAction action, const std::string& path, int error, Message fix) {
  if (error == ENOSPC || error == EDQUOT || error == EFBIG) fix = msg("free some space");
  if (error == EACCES || error == EROFS || error == EPERM) fix = msg("check its permissions");
  if (!fix) fix = msg("check the path");
  const Message cause = system_words(error);
  switch (action) {
    case FileAction::kOpen:
      return msg("cannot open {file}: {cause}; {fix}", path, cause, fix);
    case FileAction::kRead:
      return msg("cannot read {file}: {cause}; {fix}", path, cause, fix);
    case FileAction::kWrite:
      return msg("cannot write {file}: {cause}; {fix}", path, cause, fix);
    case FileAction::kList:
      return msg("cannot list all of {folder}: {cause}; {fix}", path, cause, fix);
    default:
      return msg("cannot create the folder {folder}: {cause}; {fix}", path, cause, fix);
  }
}

}  // namespace playproof
