#include "tools/posix/store/folder_disk.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <sstream>

#include "tools/kit/host/migration.hpp"
#include "tools/posix/files/files.hpp"

namespace playproof {
namespace {

constexpr std::uint64_t kApplicationId = 0x50507266;  // "PPrf".
constexpr std::uint64_t kStoreVersion = 1;
// The gists stand apart, so that a restart need not read past the lines.
constexpr const char* kSchema = R"(
  PRAGMA application_id = 0x50507266;
  PRAGMA user_version = 1;
  CREATE TABLE IF NOT EXISTS facts(key BLOB PRIMARY KEY, value BLOB) WITHOUT ROWID;
  CREATE TABLE IF NOT EXISTS lines(id INTEGER PRIMARY KEY, text BLOB);
  CREATE TABLE IF NOT EXISTS gists(id INTEGER PRIMARY KEY, gist BLOB);
  CREATE TABLE IF NOT EXISTS ends(id INTEGER PRIMARY KEY, line INTEGER);)";
constexpr const char* kMigratedFact = "migrated";

constexpr int kEventShift = 48;
// Of a line or a slot.
std::uint64_t id_of(std::uint64_t event, std::uint64_t number) {
  return (event << kEventShift) + number;
}

// Closing any descriptor of a store drops this process's locks on it, so one that exists is left
// alone.
std::string made_private(const std::string& path) {
  if (!exists(path) && !Descriptor(::open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600)))
    fail_on_file(FileAction::kWrite, path);
  return path;
}

std::string whole_file(const std::string& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) fail_on_file(FileAction::kRead, path);
  std::ostringstream text;
  text << file.rdbuf();
  return std::move(text).str();
}

bool is_backup(const std::string& file) {
  try {
    Database found(file);
    return found.number("PRAGMA application_id") == kApplicationId &&
           found.text("SELECT value FROM facts WHERE key = ?", {Disk::kBackupFact});
  } catch (const CommandError&) {
    return false;
  }
}

// It is written beside its place, and moved there only when it is whole.
void copy_without_secrets(const std::string& source, const std::string& target) {
  const std::string draft = cat(folder_of(target), "/.", file_name_of(target), '.', ::getpid());
  const std::unique_ptr<const char, int (*)(const char*)> removed(draft.c_str(), ::unlink);
  {
    Database copy(made_private(draft));
    copy.run_script("PRAGMA journal_mode = MEMORY; PRAGMA temp_store = MEMORY");
    copy.run_script(kSchema);
    copy.run("ATTACH CAST(? AS TEXT) AS source", {std::filesystem::absolute(source).native()});
    copy.run_script(R"(BEGIN;
      INSERT INTO main.lines SELECT * FROM source.lines;
      INSERT INTO main.gists SELECT * FROM source.gists;
      INSERT INTO main.ends SELECT * FROM source.ends;)");
    copy.run("INSERT INTO main.facts SELECT * FROM source.facts WHERE instr(key, ?) != 1",
             {Disk::kSecret});
    copy.run("REPLACE INTO main.facts VALUES(?, ?)", {Disk::kBackupFact, ""});
    copy.run("COMMIT");
  }
  if (::rename(draft.c_str(), target.c_str()) != 0) fail_on_file(FileAction::kWrite, target);
  sync_folder(folder_of(target));
}

void require_known_version(Database& store, const std::string& path) {
  if (store.number("PRAGMA user_version") > kStoreVersion)
    throw CommandError(msg("{file} was written by a later release; get that one", path),
                       kInconclusive);
}

}  // namespace

FolderDisk::FolderDisk(HostFolder folder, const Registry& games, const Tell& warn)
    : folder_(std::move(folder)), store_(made_private(folder_.store())) {
  require_known_version(store_, folder_.store());
  store_.run_script(
      "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON; PRAGMA "
      "temp_store = MEMORY");
  if (store_.number("PRAGMA user_version") == 0) {
    store_.run("BEGIN IMMEDIATE");
    store_.run_script(kSchema);
    store_.run("COMMIT");
    sync_folder(folder_.private_part());
  }
  take_old_files(games, warn);
}

void FolderDisk::take_old_files(const Registry& games, const Tell& warn) {
  const bool has_book = exists(folder_.old_book());
  std::map<std::uint64_t, std::string> journals;
  for (std::uint64_t event = 1; event <= kMaxSeasonEvents; ++event) {
    if (exists(folder_.old_journal(event))) journals[event] = folder_.old_journal(event);
  }
  if (!has_book && journals.empty()) return;
  const Descriptor no_old_server = folder_.lock(has_book ? folder_.old_book() : folder_.log(1));
  store_.run("BEGIN IMMEDIATE");
  std::vector<Message> warnings;
  if (store_.number("SELECT count(*) FROM facts") == 0 &&
      store_.number("SELECT count(*) FROM lines") == 0) {
    OldFiles old{has_book ? std::optional(whole_file(folder_.old_book())) : std::nullopt};
    for (const auto& [event, path] : journals) old.journals[event] = whole_file(path);
    warnings = migrate(old, *this, games);
    put(kMigratedFact, "");
  }
  store_.run("COMMIT");
  for (const Message& warning : warnings) warn(warning);
  if (!fact(kMigratedFact)) return;
  // The book holds every link's secret, also of those that were used.
  ::unlink(folder_.old_book().c_str());
  for (const auto& [event, path] : journals) ::unlink(path.c_str());
}

bool FolderDisk::begin() {
  store_.run("BEGIN IMMEDIATE");
  const std::uint64_t version = store_.number("PRAGMA data_version");
  return std::exchange(data_version_, version) != version;
}

std::map<std::string, std::string> FolderDisk::facts_below(std::string_view prefix) {
  std::map<std::string, std::string> facts;
  store_.run("SELECT key, value FROM facts WHERE key >= ? ORDER BY key", {prefix},
             [&](const Database::Row& row) {
               if (!row.text(0).starts_with(prefix)) return false;
               facts.emplace(row.text(0).substr(prefix.size()), row.text(1));
               return true;
             });
  return facts;
}

std::optional<std::string> FolderDisk::fact(const std::string& key) {
  return store_.text("SELECT value FROM facts WHERE key = ?", {key});
}

void FolderDisk::put(const std::string& key, std::string_view value) {
  store_.run("REPLACE INTO facts VALUES(?, ?)", {key, value});
}

void FolderDisk::erase(const std::string& key) {
  store_.run("DELETE FROM facts WHERE key = ?", {key});
}

std::uint64_t FolderDisk::events() {
  return store_.number("SELECT ifnull(max(id), 0) FROM gists") >> kEventShift;
}

void FolderDisk::add_line(std::uint64_t event, std::uint64_t number, const Line& line) {
  const std::uint64_t id = id_of(event, number);
  store_.run("INSERT INTO lines VALUES(?, ?)", {id, line.text});
  store_.run("INSERT INTO gists VALUES(?, ?)", {id, line.gist});
  if (line.ended_slot != 0)
    store_.run("INSERT INTO ends VALUES(?, ?)", {id_of(event, line.ended_slot), id});
}

void FolderDisk::read_lines(std::uint64_t event, std::uint64_t from, Part part,
                            const TakeLine& take) {
  store_.run(part == Part::kText ? "SELECT text FROM lines WHERE id >= ? AND id < ? ORDER BY id"
                                 : "SELECT gist FROM gists WHERE id >= ? AND id < ? ORDER BY id",
             {id_of(event, from), id_of(event + 1, 0)},
             [&](const Database::Row& row) { return take(row.text(0)); });
}

std::optional<std::string> FolderDisk::ended_game(std::uint64_t event, std::uint64_t slot) {
  return store_.text("SELECT text FROM lines WHERE id = (SELECT line FROM ends WHERE id = ?)",
                     {id_of(event, slot)});
}

std::string FolderDisk::last_line(std::uint64_t event) {
  return store_.text("SELECT text FROM lines WHERE id < ? ORDER BY id DESC", {id_of(event + 1, 0)})
      .value_or("");
}

std::uint64_t FolderDisk::free_bytes() {
  std::error_code unknown;  // It then gives the largest number.
  return std::filesystem::space(folder_.private_part(), unknown).available;
}

std::string FolderDisk::log_stamp(std::uint64_t event) {
  return stamp_of(log_name(event));
}

std::string FolderDisk::read_log(std::uint64_t event, std::uint64_t offset, std::size_t size) {
  const Descriptor file(::open(log_name(event).c_str(), O_RDONLY | O_CLOEXEC));
  if (!file && errno == ENOENT) return {};
  std::string bytes(size, '\0');
  const ssize_t count =
      file ? ::pread(file.get(), bytes.data(), size, static_cast<off_t>(offset)) : -1;
  if (count < 0) fail_on_file(FileAction::kRead, log_name(event));
  bytes.resize(count);
  return bytes;
}

// It is opened by its name each time, since anyone may have put another file there.
std::uint64_t FolderDisk::append_to_log(std::uint64_t event, std::string_view text) {
  const std::string path = log_name(event);
  make_folder(folder_of(path));
  const Descriptor file(::open(path.c_str(), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666));
  if (!file) fail_on_file(FileAction::kWrite, path);
  write_all(file.get(), text, path);
  return static_cast<std::uint64_t>(::lseek(file.get(), 0, SEEK_END));
}

std::string FolderDisk::set_log_aside(std::uint64_t event) {
  return move_aside(log_name(event),
                    cat(folder_.private_part(), "/changed-", file_name_of(log_name(event))));
}

void FolderDisk::back_up(const std::string& file) {
  if (is_same_file(file, folder_.store()) || (exists(file) && !is_backup(file)))
    throw CommandError(
        msg("{file} exists, and is not an earlier backup; choose another name", file));
  copy_without_secrets(folder_.store(), file);
}

void FolderDisk::restore(const std::string& file, const HostFolder& folder) {
  if (!is_backup(file))
    throw CommandError(
        msg("{file} is not a backup; give a file that `{program} season backup` wrote", file));
  Database backup(file);
  require_known_version(backup, file);
  const Descriptor alone = folder.take();
  if (exists(folder.store()) || exists(folder.store() + "-wal") || exists(folder.old_book())) {
    throw CommandError(msg("{folder} holds a store, which may be newer than the backup; move that "
                           "folder away first",
                           folder.private_part()),
                       kInconclusive);
  }
  copy_without_secrets(file, folder.store());
}

}  // namespace playproof
