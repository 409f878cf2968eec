#include "tools/event/log_writer.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "engine/core/cat.hpp"
#include "libverify/record/limits.hpp"
#include "libverify/record/text.hpp"
#include "tools/event/log_reader.hpp"
#include "tools/system/clock.hpp"
#include "tools/system/failure.hpp"
#include "tools/system/terminal.hpp"

namespace playproof {
namespace {

constexpr std::string_view kStartOfLog = R"({"playproof":1,"type":"manifest",)";

std::string read_at(const Descriptor& file, std::size_t offset, std::size_t size,
                    const std::string& path) {
  std::string bytes(size, '\0');
  const ssize_t count = ::pread(file.get(), bytes.data(), size, static_cast<off_t>(offset));
  if (count < 0) fail_on_file("read", path);
  bytes.resize(count);
  return bytes;
}

}  // namespace

LogWriter::LogWriter(std::string path, const Manifest& wanted, const SecretKey& key, bool resume,
                     std::size_t jobs)
    : path_(std::move(path)), key_(&key) {
  file_ = Descriptor(
      ::open(path_.c_str(), O_RDWR | O_APPEND | O_CLOEXEC | O_CREAT | (resume ? 0 : O_EXCL), 0666));
  if (!file_ && errno == EEXIST) {
    throw Failure(
        cat(path_,
            " exists, and a log is never overwritten; go on with --resume, or choose another name"),
        kRefused);
  }
  if (!file_) fail_on_file("write", path_);
  if (::flock(file_.get(), LOCK_EX | LOCK_NB) != 0) {
    throw Failure(cat("another process is writing ", path_, "; let it finish, or stop it first"),
                  kRefused);
  }

  const auto size = static_cast<std::size_t>(std::max<off_t>(::lseek(file_.get(), 0, SEEK_END), 0));
  const std::size_t looked_at = std::min(size, limits::kRecordBytes + 1);
  std::string tail = read_at(file_, size - looked_at, looked_at, path_);
  tail.erase(0, tail.rfind('\n') + 1);
  const bool torn_manifest = tail.size() == size &&
                             kStartOfLog.starts_with(tail.substr(0, kStartOfLog.size())) &&
                             Auditor(tail, 1, builtin_games()).event() == nullptr;
  if (torn_manifest) {
    cut_to(0);
    start(wanted);
  } else if (!without_bom(read_at(file_, 0, 4, path_)).starts_with('{')) {
    throw Failure(cat("cannot resume ", path_,
                      ": it is not an event log as Playproof writes one, unpacked and in UTF-8"),
                  kRefused);
  } else {
    go_on(wanted, tail.size() == size ? size : size - tail.size(), tail, jobs);
  }
  master_ = master_secret(key, event().manifest().salt);
  auditor_->stop_checking_deals();
}

void LogWriter::start(Manifest manifest) {
  manifest.salt = random_bytes<Salt>();
  manifest.time = now();
  sign_manifest(manifest, *key_);
  const std::string line = write_manifest(manifest);
  auditor_.emplace(line, 1, builtin_games());
  write(line + '\n');
  sync();
  const Descriptor folder(::open(folder_of(path_).c_str(), O_RDONLY | O_CLOEXEC));
  if (folder) ::fsync(folder.get());
}

void LogWriter::go_on(const Manifest& wanted, std::size_t whole_bytes, const std::string& tail,
                      std::size_t jobs) {
  const auto refuse = [&](const std::string& why) {
    throw Failure(cat("cannot resume ", path_, ": ", why), kRefused);
  };
  Input input = Input::open(path_, whole_bytes);
  auditor_.emplace(read_log(input, jobs));
  if (auditor_->event() == nullptr) refuse(auditor_->result().message);
  const Manifest& present = event().manifest();
  if (!present.key.same_key(key_->public_key()))
    refuse(cat("it was begun with the key ", present.key.text(), "; give that one"));
  Manifest same = wanted;
  same.key = present.key;
  same.salt = present.salt;
  same.commitment = present.commitment;
  same.time = present.time;
  if (same.digest() != event().digest()) {
    refuse(
        "the event file or its roster has changed since it began; put it back, or start a new log");
  }

  // An editor may have taken only the newline from the last line.
  const bool is_manifest = whole_bytes == tail.size() && tail.starts_with(kStartOfLog);
  const LogLine last = check_line(tail, 0, &event(), builtin_games());
  const bool torn = last.kind == LogLine::Kind::kUnreadable;
  if (!torn && !is_manifest) auditor_->add(last);
  const Audit audit = auditor_->result();
  if (audit.verdict != Verdict::kValid && audit.verdict != Verdict::kUnproven) {
    refuse(cat(audit.message, "; `playproof audit` lists every finding"));
  }
  if (tail.empty()) return;
  if (torn) {
    cut_to(whole_bytes);
    note(cat("Dropped a torn last line of ", counted(tail.size(), "byte"), " from ", path_, '.'));
  } else {
    write("\n");
  }
}

void LogWriter::cut_to(std::size_t size) const {
  if (::ftruncate(file_.get(), static_cast<off_t>(size)) != 0) fail_on_file("write", path_);
}

void LogWriter::write(std::string_view lines) const {
  try {
    write_all(file_.get(), lines, path_);
  } catch (const Failure& failure) {
    throw Failure(cat(failure.what(), ", and go on with --resume"));
  }
}

void LogWriter::sync() const {
  if (::fdatasync(file_.get()) != 0) fail_on_file("write", path_);
}

void LogWriter::close() {
  LogLine line{.kind = LogLine::Kind::kClosing,
               .closing = std::make_unique<Closing>(auditor_->expected_closing())};
  line.closing->master = master_;
  line.closing->time = now();
  sign_closing(*line.closing, event().manifest(), *key_);
  write(write_closing(*line.closing, event().manifest().scoring) + '\n');
  sync();
  count(line);
}

}  // namespace playproof
