#include "tools/cli/hosting.hpp"

#include "common/text.hpp"
#include "tools/cli/rules_files.hpp"
#include "tools/posix/files/files.hpp"
#include "tools/posix/process/clock.hpp"
#include "tools/terminal/console.hpp"

namespace playproof {
namespace {

[[noreturn]] void refuse_folder(const std::string& path) {
  throw CommandError(
      msg("there is no season in {folder}; give the folder that `{program} season "
          "run` was given with --out",
          path));
}

FolderDisk disk_of_season(const std::string& path, const Registry& games) {
  const HostFolder folder = HostFolder::of_season(path);
  if (!exists(folder.store()) && !exists(folder.old_book())) {
    if (errno == EACCES) fail_on_file(FileAction::kOpen, folder.store());
    refuse_folder(path);
  }
  return hosting([&] { return FolderDisk(folder, games, warn); });
}

}  // namespace

Host::Setting host_setting(const SecretKey& key, const Registry& games) {
  return {key, games, note, warn, [](std::int64_t time) { return local_time_text(time); }};
}

SeasonDesk::SeasonDesk(const std::string& folder, TerminalGames& games)
    : disk_(disk_of_season(folder, games.games())), ledger_(disk_, games.games()) {
  load_stored_rules(disk_, games);
  // Most is read before the server has to wait.
  ledger_.catch_up();
  disk_.begin();
  ledger_.catch_up();
  if (!book_.emplace(disk_, ledger_).has_begun()) refuse_folder(folder);
}

}  // namespace playproof
