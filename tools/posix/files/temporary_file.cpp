#include "tools/posix/files/temporary_file.hpp"

#include <fcntl.h>

#include <cerrno>
#include <filesystem>
#include <utility>

#include "common/new_file.hpp"
#include "common/system_words.hpp"
#include "tools/posix/process/shortage.hpp"

namespace playproof {
namespace {

[[noreturn]] void fail() {
  const int error = errno;
  if (const Message limit = limit_behind(error))
    throw CommandError(msg("a long input needs a temporary file, but {limit}", limit));
  throw CommandError(
      msg("a long input needs a temporary file; set TMPDIR to a folder with room: {cause}",
          system_words(error)));
}

std::FILE* open_unnamed_file() {
  std::error_code error;
  const std::string folder = std::filesystem::temp_directory_path(error);
  const NewFile unnamed(error ? "." : folder, 0600);
  std::FILE* file =
      unnamed ? ::fdopen(::fcntl(unnamed.descriptor(), F_DUPFD_CLOEXEC, 0), "w+b") : nullptr;
  if (file == nullptr) fail();
  return file;
}

}  // namespace

void TemporaryFile::append(std::span<const std::byte> bytes) {
  if (!file_) file_.reset(open_unnamed_file());
  if (std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size()) fail();
}

std::size_t TemporaryFile::read(std::span<std::byte> into) {
  if (!file_) return 0;
  if (!std::exchange(reading_, true) && std::fseek(file_.get(), 0, SEEK_SET) != 0) fail();
  const std::size_t count = std::fread(into.data(), 1, into.size(), file_.get());
  if (std::ferror(file_.get()) != 0) fail();
  return count;
}

}  // namespace playproof
