#include <csignal>

#include "common/cat.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/hosting.hpp"
#include "tools/cli/keys.hpp"
#include "tools/cli/output.hpp"
#include "tools/cli/user_files.hpp"
#include "tools/kit/host/event_host.hpp"
#include "tools/posix/files/files.hpp"
#include "tools/posix/net/server.hpp"
#include "tools/posix/process/clock.hpp"
#include "tools/terminal/console.hpp"

namespace playproof {
namespace {

void close_event(EventHost& host, const Manifest& manifest, const RefereeCommand& command) {
  const Moment present{.utc = now()};
  const bool opens_decks = host.ledger().is_open() && host.ledger().event().manifest().has_master();
  host.start(manifest, present);
  host.close(present);
  host.commit();
  if (opens_decks) {
    warn(msg(
        "closing {file} has opened every deck of this event, even those not yet dealt. If it is "
        "a copy and the event goes on elsewhere, delete it and show it to nobody: "
        "`{program} audit LOG` gives the standings so far, and opens nothing",
        command.out));
  }
  print_closed_event(command.out, host.ledger().auditor().result(), command.json);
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

void serve_event(EventHost& host, const Manifest& manifest, const SecretKey& key,
                 const RefereeCommand& command) {
  const bool is_new = host.ledger().position() == 0;
  if (!is_new && !host.ledger().is_open()) {
    host.commit();
    throw CommandError(msg("{file} is closed; start the next event with a new log", command.out),
                       kInconclusive);
  }
  Server server(host);
  const std::string address =
      server.listen(Address::parse(command.listen.value_or(cat(':', kUsualPort))), key);
  if (is_new && command.resume)
    warn(
        msg("there is no log {file} to resume, so a NEW event begins; stop it if that is a mistake",
            command.out));
  server.set_limits(command.limits, warn);
  host.start(manifest, server.moment());
  server.run([&] { announce(host.ledger().event(), address); });
  note(msg("Paused. Go on with --resume, or end the event with --close."));
}

// Whoever deletes a log and leaves out --resume means to begin afresh.
void set_old_store_aside(const HostFolder& folder, const Registry& games) {
  const Descriptor alone = folder.take();
  if (FolderDisk(folder, games, warn).events() == 0) return;
  note(msg("{folder} belonged to another event, and is kept as {other}.", folder.private_part(),
           move_aside(folder.private_part(), folder.private_part() + "-old")));
}

}  // namespace

ExitStatus RefereeCommand::run(TerminalGames& games) const {
  const Manifest manifest = load_referee_file(event, games, named_encoding(encoding));
  const SecretKey secret = load_secret_key(key, games);
  if (std::ranges::count(manifest.entrants, secret.public_key().bytes, &Entrant::key) > 0) {
    warn(
        msg("the referee's own key is on the roster, and will be refused: a key cannot referee its "
            "own game"));
  }
  const HostFolder folder = HostFolder::of_log(out);
  if (!resume && !close) {
    if (exists(out)) {
      throw CommandError(
          msg("{file} exists, and a log is never overwritten; go on with --resume, or "
              "choose another name",
              out),
          kInconclusive);
    }
    if (exists(folder.store())) set_old_store_aside(folder, games.games());
  }
  const auto refuse_to_close = [&] {
    throw CommandError(msg("there is no log {file} to close", out));
  };
  if (close && !exists(out) && !exists(folder.store())) refuse_to_close();
  std::signal(SIGPIPE, SIG_IGN);
  raise_open_file_limit();

  // A running referee holds both its log and its port, and the log is the better thing to name.
  const Descriptor alone = folder.take();
  hosting([&] {
    FolderDisk disk(folder, games.games(), warn);
    EventHost host(disk, host_setting(secret, games.games()));
    if (close && host.ledger().position() == 0) refuse_to_close();
    close ? close_event(host, manifest, *this) : serve_event(host, manifest, secret, *this);
  });
  return kSuccess;
}

}  // namespace playproof
