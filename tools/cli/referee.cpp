#include <csignal>

#include "common/cat.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/keys.hpp"
#include "tools/cli/output.hpp"
#include "tools/cli/user_files.hpp"
#include "tools/posix/net/server.hpp"
#include "tools/posix/parallel.hpp"
#include "tools/terminal/console.hpp"

namespace playproof {
namespace {

void take_over(Referee& referee, RefereeFiles& files, const RefereeCommand& command,
               const Registry& games, Moment now) {
  const std::size_t waiting = files.hand_over(referee, games, now, note);
  if (waiting == 0) return;
  if (command.close) {
    note(plural("Voiding {count} game that still waits for its player.",
                "Voiding {count} games that still wait for their players.", waiting));
    referee.void_open_games(now);
  } else {
    note(plural("{count} open game waits for its player.",
                "{count} open games wait for their players.", waiting));
  }
}

void close_log(RefereeFiles& files, const std::string& log) {
  files.close();
  warn(
      msg("closing {file} has opened every deck of this event, even those not yet dealt. If it is "
          "a copy and the event goes on elsewhere, delete it and show it to nobody: "
          "`{program} audit LOG` gives the standings so far, and opens nothing",
          log));
}

void announce(const Event& event, const std::string& address) {
  print(cat("listening on ", address, '\n'));  // Scripts wait for this line.
  const std::size_t players = event.manifest().entrants.size();
  note(players == 0
           ? msg("There is no roster, so any key may play.")
           : plural("The roster has {count} player.", "The roster has {count} players.", players));
  note(msg("Players run:\n  {program} play --event {id} --connect {address} --referee {key}",
           to_hex(event.id()), address, event.manifest().key.text()));
  note(msg("Ctrl-C pauses the event."));
}

}  // namespace

ExitStatus RefereeCommand::run(const TerminalGames& games) const {
  const Manifest manifest = load_referee_file(event, games, named_encoding(encoding));
  const SecretKey secret = load_secret_key(key, games);
  if (std::ranges::count(manifest.entrants, secret.public_key().bytes, &Entrant::key) > 0) {
    warn(
        msg("the referee's own key is on the roster, and will be refused: a key cannot referee its "
            "own game"));
  }
  if (close && !exists(out)) throw CommandError(msg("there is no log {file} to close", out));
  std::signal(SIGPIPE, SIG_IGN);
  raise_open_file_limit();

  // A running referee holds both its log and its port, and the log is the better thing to name.
  LogWriter::Opening opening{manifest, secret, games.games(), resume || close, core_count(), note};
  std::optional<LogWriter> writer;
  if (exists(out)) writer.emplace(out, opening);
  if (writer && writer->log().closed() && !close)
    throw CommandError(msg("{file} is closed; start the next event with a new log", out),
                       kInconclusive);
  Server server;
  const std::string address =
      close ? "" : server.listen(Address::parse(listen.value_or(cat(':', kUsualPort))), secret);
  if (!writer) {
    if (resume)
      warn(msg(
          "there is no log {file} to resume, so a NEW event begins; stop it if that is a mistake",
          out));
    opening.resume = false;
    writer.emplace(out, opening);
  }

  if (writer->log().closed()) {
    print_closed_event(out, writer->log().auditor().result(), json);
    return kSuccess;
  }

  if (!close) server.set_limits(limits, warn);
  Switchboard& board = server.switchboard();
  RefereeFiles files(*writer, out + ".journal");
  Referee referee(writer->log(), board.limits());
  take_over(referee, files, *this, games.games(), board.moment());
  board.attach(referee, files);
  server.run([&] { announce(writer->log().event(), address); });
  if (!close) {
    note(msg("Paused. Go on with --resume, or end the event with --close."));
    return kSuccess;
  }
  close_log(files, out);
  print_closed_event(out, writer->log().auditor().result(), json);
  return kSuccess;
}

}  // namespace playproof
