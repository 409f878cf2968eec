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

}  // namespace playproof
