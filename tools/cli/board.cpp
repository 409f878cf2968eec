#include "common/text.hpp"
#include "tools/cli/keys.hpp"
#include "tools/cli/rules_files.hpp"
#include "tools/cli/serving.hpp"
#include "tools/kit/script/script.hpp"
#include "tools/posix/files/files.hpp"
#include "tools/posix/store/host_folder.hpp"
#include "tools/terminal/console.hpp"

namespace playproof {
namespace {

SecretKey key_of_board(const std::string& folder, const Catalogue& games) {
  const std::string path = folder + "/referee.key";
  const HostFolder parts = HostFolder::of_season(folder);
  if (!exists(path)) {
    if (exists(parts.store()) || exists(parts.log(1))) {
      throw CommandError(
          msg("{folder} has logs but no referee.key. If it is a board's, put that key back; "
              "otherwise give another folder with --out",
              folder));
    }
    make_folder(folder);
    SecretKey::generate().save(path);
    note(msg("Made the board's key, {file}. Back it up, and publish only the folder logs.", path));
  }
  return load_secret_key(path, games);
}

}  // namespace

ExitStatus BoardCommand::run(TerminalGames& games) const {
  const Rules& rules = is_rules_file(game) ? load_rules_file(game, games) : games.rules_named(game);
  const auto plan = [&](SeasonHost& host, Disk& disk, Moment now) {
    try {
      host.follow_board(rules, games.entry_for(rules).title.english(), now);
    } catch (const Mistake& mistake) {
      throw CommandError(msg("{file}: {problem}", out, mistake.message));
    }
    store_rules(disk, host.plan().events, games);
  };
  serve_season(*this, games, [&] { return key_of_board(out, games); }, plan, {});
  return kSuccess;
}

}  // namespace playproof
