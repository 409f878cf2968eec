#include "tools/posix/files/log_writer.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "common/cat.hpp"
#include "common/text.hpp"
#include "libverify/record/limits.hpp"
#include "tools/kit/app/command_error.hpp"
#include "tools/kit/app/readers.hpp"
#include "tools/posix/files/input.hpp"
#include "tools/posix/files/temporary_file.hpp"
#include "tools/posix/process/clock.hpp"
#include "tools/posix/process/parallel.hpp"

namespace playproof {
namespace {

// Whether the text and the start of a manifest, of any version, agree as far as both go.
bool begins_as_manifest(std::string_view text) {
  for (std::uint64_t version = 1; version <= kNewestLogVersion; ++version) {
    const std::string start = cat(R"({"playproof":)", version, R"(,"type":"manifest",)");
    if (start.starts_with(text.substr(0, start.size()))) return true;
  }
  return false;
}

std::string read_at(const Descriptor& file, std::size_t offset, std::size_t size,
                    const std::string& path) {
  std::string bytes(size, '\0');
  const ssize_t count = ::pread(file.get(), bytes.data(), size, static_cast<off_t>(offset));
  if (count < 0) fail_on_file(FileAction::kRead, path);
  bytes.resize(count);
  return bytes;
}

Auditor audit_start_of(const std::string& path, std::size_t bytes,
                       const LogWriter::Opening& opening) {
  std::optional<Auditor> result;
  const auto workers = make_threads(opening.jobs);
  const auto reader_for = [&](const Source& /*file*/, std::string_view /*start*/) {
    return log_reader(opening.games, *workers, {.spool = std::make_unique<TemporaryFile>()},
                      [&](Auditor& auditor, const FileEnd&) { result = std::move(auditor); });
  };
  fetch_for({{path, path}, reader_for}, bytes);
  workers->wait();
  return std::move(result.value());
}

}  // namespace

LogWriter::LogWriter(std::string path, const Opening& opening) : path_(std::move(path)) {
  file_ = Descriptor(::open(path_.c_str(),
                            O_RDWR | O_APPEND | O_CLOEXEC | O_CREAT | (opening.resume ? 0 : O_EXCL),
                            0666));
  if (!file_ && errno == EEXIST) {
    throw CommandError(msg("{file} exists, and a log is never overwritten; go on with --resume, or "
                           "choose another name",
                           path_),
                       kInconclusive);
  }
  if (!file_) fail_on_file(FileAction::kWrite, path_);
  if (::flock(file_.get(), LOCK_EX | LOCK_NB) != 0) {
    throw CommandError(
        msg("another process is writing {file}; let it finish, or stop it first", path_),
        kInconclusive);
  }

  const auto size = static_cast<std::size_t>(std::max<off_t>(::lseek(file_.get(), 0, SEEK_END), 0));
  const std::size_t looked_at = std::min(size, limits::kRecordBytes + 1);
  std::string tail = read_at(file_, size - looked_at, looked_at, path_);
  tail.erase(0, tail.rfind('\n') + 1);
  const bool torn_manifest = tail.size() == size && begins_as_manifest(tail) &&
                             Auditor(tail, 1, opening.games).event() == nullptr;
  if (torn_manifest) {
    cut_to(0);
    start(opening);
  } else if (!without_bom(read_at(file_, 0, 4, path_)).starts_with('{')) {
    throw CommandError(msg("cannot resume {file}: it is not an event log as Playproof writes one, "
                           "unpacked and in UTF-8",
                           path_),
                       kInconclusive);
  } else {
    go_on(opening, tail.size() == size ? size : size - tail.size(), tail);
  }
}

void LogWriter::start(const Opening& opening) {
  log_ = EventLog::begin(opening.wanted, opening.key, opening.games, now());
  write(log_->manifest_line());
  sync();
  sync_folder(folder_of(path_));
}

void LogWriter::go_on(const Opening& opening, std::size_t whole_bytes, const std::string& tail) {
  Auditor auditor = audit_start_of(path_, whole_bytes, opening);
  // An editor may have taken only the newline from the last line.
  const bool is_manifest = whole_bytes == tail.size() && begins_as_manifest(tail);
  const LogLine last = check_line(tail, 0, auditor.event(), opening.games);
  const bool torn = last.kind == LogLine::Kind::kUnreadable;
  if (!torn && !is_manifest && auditor.event() != nullptr) auditor.add(last);
  try {
    log_ = EventLog::resume(std::move(auditor), opening.wanted, opening.key);
  } catch (const Mistake& mistake) {
    throw CommandError(msg("cannot resume {file}: {why}", path_, mistake.message), kInconclusive);
  }
  if (tail.empty()) return;
  if (torn) {
    cut_to(whole_bytes);
    opening.tell(plural("Dropped a torn last line of {count} byte from {file}.",
                        "Dropped a torn last line of {count} bytes from {file}.", tail.size(),
                        path_));
  } else {
    write("\n");
  }
}

void LogWriter::cut_to(std::size_t size) const {
  if (::ftruncate(file_.get(), static_cast<off_t>(size)) != 0)
    fail_on_file(FileAction::kWrite, path_);
}

void LogWriter::write(std::string_view lines) const {
  try {
    write_all(file_.get(), lines, path_);
  } catch (const CommandError& error) {
    throw with_way_on(error);
  }
}

CommandError LogWriter::with_way_on(const CommandError& error) {
  return CommandError(msg("{problem}, and go on with --resume", error.message), error.status);
}

void LogWriter::sync() const {
  if (::fdatasync(file_.get()) != 0) fail_on_file(FileAction::kWrite, path_);
}

void LogWriter::close() {
  write(log_->close(now()));
  sync();
}

}  // namespace playproof
