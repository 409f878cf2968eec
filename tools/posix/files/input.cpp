#include "tools/posix/files/input.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <fstream>

#include <cerrno>

#include "tools/kit/app/readers.hpp"
#include "tools/posix/files/files.hpp"

namespace playproof {
namespace {

// Says what kept it from reading the file.
Message fetch(const Source& source, Intake& intake, std::size_t most_bytes) {
  const Descriptor file(source.path == "-" ? ::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                           : ::open(source.path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file) return problem_with_file(FileAction::kOpen, source.name);
  for (std::array<char, std::size_t{64} << 10> piece;;) {
    const ssize_t count = ::read(file.get(), piece.data(), std::min(piece.size(), most_bytes));
    if (count < 0 && errno == EINTR) continue;
    if (count < 0 && errno == EISDIR)
      return msg("{path} is a folder; name a file in it", source.name);
    if (count < 0) return problem_with_file(FileAction::kRead, source.name);
    if (count == 0 || !intake.feed(std::string_view(piece.data(), count))) return {};
    most_bytes -= count;
  }
}

Source source_at(const std::string& path) {
  return {path == "-" ? "stdin" : path, path};
}

}  // namespace

void fetch_for(Intake& intake, std::size_t most_bytes) {
  while (const Source* source = intake.next()) {
    const Message problem = fetch(*source, intake, most_bytes);
    problem ? intake.fail(problem) : intake.close();
  }
}

void fetch_for(Intake::Order order, std::size_t most_bytes) {
  Intake intake;
  intake.read(std::move(order));
  fetch_for(intake, most_bytes);
}

std::string read_start(const std::string& path) {
  std::string text;
  fetch_for({source_at(path), [&](const Source& /*file*/, std::string_view start) {
               text = start;
               return nullptr;
             }});
  return text;
}

std::string read_bytes(const std::string& path, std::size_t most) {
  std::ifstream file(path, std::ios::binary);
  std::string bytes(most, '\0');
  if (!file || file.read(bytes.data(), static_cast<std::streamsize>(most)).bad())
    fail_on_file(FileAction::kRead, path);
  bytes.resize(static_cast<std::size_t>(file.gcount()));
  return bytes;
}

std::string read_small_file(const std::string& path, const std::string& encoding) {
  std::string text;
  fetch_for(small_file(source_at(path), [&](const std::string& whole) { text = whole; }, encoding));
  return text;
}

}  // namespace playproof
