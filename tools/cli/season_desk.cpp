// The commands that look at a whole season, close its event, and back it up.
#include "libverify/json/json.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/hosting.hpp"
#include "tools/cli/output.hpp"
#include "tools/kit/report/season_status.hpp"
#include "tools/posix/process/clock.hpp"
#include "tools/terminal/console.hpp"

namespace playproof {
namespace {

CalendarEntry present_event_of(SeasonDesk& desk, const std::string& folder) {
  if (auto event = present_event(desk.disk(), desk.ledger(), now())) return std::move(*event);
  throw CommandError(msg("the calendar of the season in {folder} is not known yet; start "
                         "`{program} season run` once",
                         folder),
                     kInconclusive);
}

}  // namespace

ExitStatus SeasonStatusCommand::run(const TerminalGames& games) const {
  SeasonDesk desk(folder, games.games());
  const SeasonStatus status(present_event_of(desk, folder), desk.ledger(), desk.book());
  if (const auto zone = desk.disk().fact(kTimeZoneFact)) use_time_zone(*zone);
  desk.commit();
  if (json) {
    print_raw(status.json());
    return kSuccess;
  }
  print_report(status.text(text_style()));
  const std::uint64_t closed = desk.ledger().position() - (desk.ledger().is_open() ? 1 : 0);
  if (closed == 0) return kSuccess;
  const Manifest& event = desk.ledger().outlines().at(closed - 1);
  const JsonDocument closing(desk.disk().last_line(closed));
  print_report('\n' + result_to_post(event, *games.games().find(event.rules),
                                     read_closing(closing.root(), event), desk.book().members(),
                                     voice()));
  return kSuccess;
}

ExitStatus SeasonCloseCommand::run(const TerminalGames& games) const {
  SeasonDesk desk(folder, games.games());
  desk.require_running();
  const CalendarEntry event = present_event_of(desk, folder);
  if (event.phase == Phase::kComing)
    throw CommandError(
        msg("no event is open or held; to drop {event}, take it out of the season file",
            event.name),
        kInconclusive);
  if (!desk.book().close_request() || desk.book().close_request()->position != event.position)
    desk.book().set_close_request({{event.position, now()}});
  desk.commit();
  print_line(msg(
      "The server closes {event}, now or when it next starts. Its open games count as abandoned.",
      event.name));
  return kSuccess;
}

ExitStatus SeasonBackupCommand::run(const TerminalGames& games) const {
  SeasonDesk desk(folder, games.games());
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
