#include "tools/posix/temporary_file.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <utility>

#include "tools/posix/command_error.hpp"

namespace playproof {
namespace {

[[noreturn]] void fail() {
  throw CommandError(
      msg("a long input needs a temporary file; set TMPDIR to a folder with room: {cause}",
          std::strerror(errno)));
}

std::FILE* open_unnamed_file() {
  std::error_code ignored;
  std::string path = std::filesystem::temp_directory_path(ignored) / "playproof-XXXXXX";
  const int descriptor = ::mkstemp(path.data());
  if (descriptor < 0) fail();
  ::unlink(path.c_str());
  std::FILE* file = ::fdopen(descriptor, "w+b");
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
