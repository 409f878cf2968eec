#include "tools/posix/store/database.hpp"

#include <sqlite3.h>

#include <cerrno>

#include "tools/kit/app/command_error.hpp"
#include "tools/posix/files/files.hpp"

namespace playproof {
namespace {

// The server gives way only for moments, which SQLite's own growing pauses would miss.
int wait_for_writer(void* /*unused*/, int tries) {
  constexpr int kMostMilliseconds = 30'000;
  ::sqlite3_sleep(1);
  return tries < kMostMilliseconds ? 1 : 0;
}

}  // namespace

std::string_view Database::Row::text(int column) const {
  const auto* bytes = static_cast<const char*>(::sqlite3_column_blob(statement, column));
  return {bytes, static_cast<std::size_t>(::sqlite3_column_bytes(statement, column))};
}

std::uint64_t Database::Row::number(int column) const {
  return static_cast<std::uint64_t>(::sqlite3_column_int64(statement, column));
}

Database::Database(std::string path)
    : path_(std::move(path)), connection_(nullptr, ::sqlite3_close) {
  sqlite3* opened = nullptr;
  // A path that began with "file:" could be taken for a URI.
  const std::string plain = path_.starts_with('/') ? path_ : "./" + path_;
  const int result = ::sqlite3_open_v2(plain.c_str(), &opened,
                                       SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, nullptr);
  connection_.reset(opened);
  check(result);
  ::sqlite3_busy_handler(opened, wait_for_writer, nullptr);
}

void Database::check(int result) const {
  if (result == SQLITE_OK || result == SQLITE_DONE) return;
  if (result == SQLITE_BUSY)
    throw CommandError(
        msg("another process is writing {file}; let it finish, or stop it first", path_),
        kInconclusive);
  const int cause = result == SQLITE_FULL       ? ENOSPC
                    : result == SQLITE_READONLY ? EACCES
                    : result == SQLITE_NOMEM    ? ENOMEM
                    : result == SQLITE_IOERR || result == SQLITE_CANTOPEN
                        ? ::sqlite3_system_errno(connection_.get())
                        : -1;
  if (cause >= 0) {
    errno = cause != 0 ? cause : errno != 0 ? errno : EIO;
    fail_on_file(FileAction::kWrite, path_);
  }
  throw CommandError(msg("{file} is damaged, or is not Playproof's store. Move its folder away, "
                         "and then restore a "
                         "backup, or go on from the logs alone",
                         path_),
                     kInconclusive);
}

void Database::run_script(const char* statements) {
  check(::sqlite3_exec(connection_.get(), statements, nullptr, nullptr, nullptr));
}

void Database::run(const char* statement, std::initializer_list<Value> values,
                   const TakeRow& take) {
  auto known = prepared_.find(statement);
  if (known == prepared_.end()) {
    sqlite3_stmt* made = nullptr;
    check(::sqlite3_prepare_v2(connection_.get(), statement, -1, &made, nullptr));
    known = prepared_.try_emplace(statement, made, ::sqlite3_finalize).first;
  }
  const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> running(known->second.get(),
                                                                      ::sqlite3_reset);
  int place = 0;
  for (const Value& value : values) {
    const auto* bytes = std::get_if<std::string_view>(&value);
    check(bytes != nullptr
              ? ::sqlite3_bind_blob64(running.get(), ++place, bytes->empty() ? "" : bytes->data(),
                                      bytes->size(), nullptr)
              : ::sqlite3_bind_int64(running.get(), ++place,
                                     static_cast<sqlite3_int64>(std::get<std::uint64_t>(value))));
  }
  int result = 0;
  while ((result = ::sqlite3_step(running.get())) == SQLITE_ROW) {
    if (!take || !take({running.get()})) return;
  }
  check(result);
}

std::optional<std::string> Database::text(const char* statement,
                                          std::initializer_list<Value> values) {
  std::optional<std::string> found;
  run(statement, values, [&](const Row& row) {
    found = row.text(0);
    return false;
  });
  return found;
}

std::uint64_t Database::number(const char* statement) {
  return std::stoull(text(statement).value_or("0"));
}

}  // namespace playproof
