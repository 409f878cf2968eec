// The commands that look at a whole season, close its event, and back it up.
#include "tools/cli/commands.hpp"
#include "tools/cli/hosting.hpp"
#include "tools/cli/output.hpp"
#include "tools/posix/process/clock.hpp"
#include "tools/terminal/console.hpp"

namespace playproof {

ExitStatus SeasonStatusCommand::run(TerminalGames& games) const {
  SeasonDesk desk(folder, games);
  const SeasonStatus status = desk.moderation().status(now());
  const std::string post = desk.moderation().post(games.games(), voice());
  if (const auto zone = desk.disk().fact(kTimeZoneFact)) use_time_zone(*zone);
  desk.commit();
  if (json) {
    print_raw(status.json());
    return kSuccess;
  }
  print_report(status.text(text_style()));
  if (!post.empty()) print_report('\n' + post);
  return kSuccess;
}

ExitStatus SeasonCloseCommand::run(TerminalGames& games) const {
  SeasonDesk desk(folder, games);
  const Moderation::Done done = desk.moderation().close(now());
  desk.commit();
  print_line(done.what);
  return kSuccess;
}

ExitStatus SeasonBackupCommand::run(TerminalGames& games) const {
  SeasonDesk desk(folder, games);
  desk.commit();
  desk.disk().back_up(file);
  print_line(
      msg("Wrote {file}. It holds no link and no hidden card. Keep the referee's key and the "
          "season file too.",
          file));
  return kSuccess;
}

ExitStatus SeasonRestoreCommand::run(const TerminalGames& /*games*/) const {
  FolderDisk::restore(file, HostFolder::of_season(folder));
  print_line(
      msg("Restored the season into {folder}. If you have newer logs, put them in its logs folder "
          "before you start "
          "the server, or what was played since is lost.",
          folder));
  note(msg("A link that you cancelled after the backup works again, so cancel it once more."));
  return kSuccess;
}

}  // namespace playproof
