#include "tools/posix/season_folder.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/text.hpp"

namespace playproof {
namespace {

std::string event_file_name(std::uint64_t position) {
  return "event-" + cat(1000 + position).substr(1);
}

}  // namespace

std::string season_log_name(std::uint64_t position) {
  return cat("logs/", event_file_name(position), ".jsonl");
}

std::string SeasonFolder::log_path(std::uint64_t position) const {
  return cat(path_, '/', season_log_name(position));
}

std::string SeasonFolder::journal_path(std::uint64_t position) const {
  return cat(path_, "/private/", event_file_name(position), ".journal");
}

void SeasonFolder::open() {
  file_ = Descriptor(::open(book_path().c_str(), O_RDWR | O_APPEND | O_CLOEXEC));
  if (!file_ && errno != ENOENT && errno != ENOTDIR) fail_on_file(FileAction::kOpen, book_path());
  if (file_) catch_up();
  if (book_.has_begun()) return;
  throw CommandError(
      msg("there is no season in {folder}; give the folder that `{program} season "
          "run` was given with --out",
          path_));
}

bool SeasonFolder::take() {
  const std::string kept_apart = folder_of(book_path());
  make_folder(path_ + "/logs");
  make_folder(kept_apart);
  ::chmod(kept_apart.c_str(), 0700);
  file_ = Descriptor(::open(book_path().c_str(), O_RDWR | O_APPEND | O_CREAT | O_CLOEXEC, 0600));
  if (!file_) fail_on_file(FileAction::kWrite, book_path());
  if (::flock(file_.get(), LOCK_EX | LOCK_NB) != 0) {
    throw CommandError(msg("another process runs the season in {folder}; stop it first", path_),
                       kInconclusive);
  }
  sync_folder(kept_apart);
  catch_up();
  return book_.has_begun();
}

void SeasonFolder::catch_up() {
  std::array<char, 16384> piece;
  for (;;) {
    const ssize_t count =
        ::pread(file_.get(), piece.data(), piece.size(), static_cast<off_t>(bytes_read_));
    if (count < 0) fail_on_file(FileAction::kRead, book_path());
    if (count <= 0) return;
    bytes_read_ += count;
    unfinished_line_.append(piece.data(), count);
    const std::vector<std::string_view> lines = split(unfinished_line_, '\n');
    for (const std::string_view line : std::span(lines).first(lines.size() - 1)) take_line(line);
    unfinished_line_ = std::string(lines.back());
  }
}

void SeasonFolder::take_line(std::string_view line) {
  ++lines_read_;
  if (trim(line).empty()) return;
  try {
    book_.take(line);
  } catch (const BadData& bad) {
    if (bad.reason == reason::kNewerFormat)
      throw CommandError(msg("{file}: {problem}", book_path(), bad.message), kInconclusive);
    // The problem is left out, since it might quote an invitation's secret.
    warn_(
        msg("{file}:{line}: this line is damaged, and was passed over. A member may be missing, or "
            "a link that you cancelled may work again; invite them again with --replace",
            book_path(), lines_read_));
  }
}

void SeasonFolder::append(const std::string& lines) {
  if (lines.empty()) return;
  // A power cut may have left part of a line, which nobody was told had been stored.
  write_all(file_.get(), unfinished_line_.empty() ? lines : '\n' + lines, book_path());
  if (::fdatasync(file_.get()) != 0) fail_on_file(FileAction::kWrite, book_path());
  catch_up();
}

}  // namespace playproof
